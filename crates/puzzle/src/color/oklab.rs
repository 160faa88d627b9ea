//! OKLab, a colour space in which distance follows how different two colours look.

use glam::{Mat3, Vec3};

use super::Rgb;

/// Converts sRGB to linear light, from 0 to 1.
pub fn to_linear(rgb: Rgb) -> Vec3 {
    let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    Vec3::from(rgb.map(|channel| decode(f32::from(channel) / 255.0)))
}

/// Undoes [`to_linear`].
pub fn from_linear(light: Vec3) -> Rgb {
    let encode = |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    light.to_array().map(|channel| (encode(channel) * 255.0).round() as u8)
}

/// Lightness from 0 to 1, then green to red, then blue to yellow. A distance of 0.02 can just be seen.
pub fn oklab(rgb: Rgb) -> Vec3 {
    const TO_CONES: Mat3 = Mat3::from_cols(
        Vec3::new(0.412_221, 0.211_903, 0.088_302),
        Vec3::new(0.536_333, 0.680_700, 0.281_719),
        Vec3::new(0.051_446, 0.107_397, 0.629_979),
    );
    const TO_LAB: Mat3 = Mat3::from_cols(
        Vec3::new(0.210_454, 1.977_998, 0.025_904),
        Vec3::new(0.793_618, -2.428_592, 0.782_772),
        Vec3::new(-0.004_072, 0.450_594, -0.808_676),
    );
    TO_LAB * (TO_CONES * to_linear(rgb)).map(f32::cbrt)
}
