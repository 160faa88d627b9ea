//! The links of Twizzle, alg.cubing.net, CubeDB and ao1k.

use hypertwist_puzzle::text::{is_invisible, shorten};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{Draft, DraftError, time};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
/// What alg.cubing.net writes for the characters that it has other uses for.
const ENTITIES: [(&str, &str); 3] = [("-", "&#45;"), ("_", "&#95;"), ("+", "&#2b;")];
/// Twizzle's puzzles, other than cubes, that have our ids and our notation.
const TWIZZLE_PUZZLES: [&str; 5] = ["megaminx", "gigaminx", "pyraminx", "skewb", "fto"];

/// A web site that shows reconstructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// alpha.twizzle.net
    Twizzle,
    /// alg.cubing.net
    AlgCubing,
    /// cubedb.net
    CubeDb,
    /// ao1k.com
    Ao1k,
}

impl Site {
    /// In the order of a menu.
    pub const ALL: [Self; 4] = [Self::Twizzle, Self::AlgCubing, Self::CubeDb, Self::Ao1k];

    /// What its users call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Twizzle => "Twizzle",
            Self::AlgCubing => "alg.cubing.net",
            Self::CubeDb => "CubeDB",
            Self::Ao1k => "ao1k",
        }
    }

    fn of(address: &str) -> Option<Self> {
        let host =
            address.split_once("://").map_or(address, |(_, rest)| rest).split(['/', '?', '#']).next()?;
        let mut names = host.rsplit('.').map(str::to_ascii_lowercase);
        match (&*names.next()?, &*names.next()?) {
            ("net", "twizzle") => Some(Self::Twizzle),
            ("net", "cubing") | ("us", "garron") => Some(Self::AlgCubing),
            ("net", "cubedb") => Some(Self::CubeDb),
            ("com", "ao1k") => Some(Self::Ao1k),
            _ => None,
        }
    }

    /// Moves as the site has them once a link is percent-decoded.
    fn pack(self, moves: &str) -> String {
        let text = match self {
            Self::Twizzle => return moves.to_owned(),
            Self::Ao1k => {
                moves.replace('%', "%25").replace('_', "%5F").replace('~', "%7E").replace('-', "~-")
            }
            _ => ENTITIES.iter().fold(moves.to_owned(), |text, (plain, entity)| text.replace(plain, entity)),
        };
        text.replace(' ', "_").replace('\'', "-")
    }

    fn unpack(self, packed: &str) -> String {
        match self {
            Self::Twizzle => packed.to_owned(),
            Self::Ao1k => unpack_ao1k(packed),
            _ => {
                let text = packed.replace('-', "'").replace(['_', '+'], " ");
                ENTITIES.iter().fold(text, |text, (plain, entity)| text.replace(entity, plain))
            }
        }
    }
}

impl Draft {
    /// A link that opens it on the site, if the site has its puzzle.
    pub fn link(&self, site: Site) -> Option<String> {
        let size = cube_size(&self.puzzle);
        let cube = size.map(|size| format!("{size}x{size}x{size}"));
        let other = || TWIZZLE_PUZZLES.contains(&&*self.puzzle).then(|| self.puzzle.clone());
        let (address, puzzle, scramble, solution) = match site {
            Site::Twizzle => ("alpha.twizzle.net/edit/", cube.or_else(other)?, "setup-alg", "alg"),
            Site::AlgCubing => ("alg.cubing.net/", cube?, "setup", "alg"),
            Site::CubeDb => ("cubedb.net/", size?.to_string(), "scramble", "alg"),
            Site::Ao1k => ("www.ao1k.com/recon/", (size? == 3).then(String::new)?, "scramble", "solution"),
        };
        let seconds = |ms: &Option<u64>| ms.map(time::print_exactly).unwrap_or_default();
        let mut fields = vec![
            ("puzzle", puzzle),
            (scramble, site.pack(&self.scramble)),
            (solution, site.pack(&self.solution)),
            ("title", if site == Site::Ao1k { site.pack(&self.title) } else { self.title.clone() }),
        ];
        if matches!(site, Site::CubeDb | Site::Ao1k) {
            fields.push(("time", seconds(&self.time_ms)));
        }
        if site == Site::Ao1k {
            let splits: Vec<_> =
                lines_with_moves(&self.solution).map(|line| seconds(&self.split(line))).collect();
            fields.push(("splits", splits.join(",").trim_end_matches(',').to_owned()));
        }
        fields.retain(|(_, value)| !value.is_empty());
        let field =
            |(name, value): &(&str, String)| format!("{name}={}", utf8_percent_encode(value, ESCAPED));
        Some(format!("https://{address}?{}", fields.iter().map(field).collect::<Vec<_>>().join("&")))
    }
}

/// Without what mail and chat put round an address.
fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c) || "<>\"".contains(c))
}

pub(crate) fn is_link(text: &str) -> bool {
    let word = bare(text).split_whitespace().next().unwrap_or_default();
    let scheme = word.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https")) || Site::of(word).is_some()
}

pub(crate) fn read(address: &str) -> Result<Draft, DraftError> {
    let refusal = |message: &str| DraftError::Unreadable(message.to_owned());
    let address = bare(address).replace("&amp;", "&");
    let site = Site::of(&address)
        .ok_or_else(|| refusal("this is not a link to Twizzle, alg.cubing.net, CubeDB or ao1k"))?;
    let query = address.split_once('?').map_or("", |(_, query)| query.split('#').next().unwrap_or(query));
    let field = |names: &[&str]| {
        let mut fields = query.split('&').filter_map(|field| field.split_once('='));
        let (_, value) = fields.find(|(name, value)| names.contains(name) && !value.is_empty())?;
        Some(percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().replace("\r\n", "\n"))
    };
    let moves = |names: &[&str]| field(names).map(|packed| site.unpack(&packed)).unwrap_or_default();
    let seconds = |text: &str| {
        let not_a_time =
            || refusal(&format!("the link's time, `{}`, is not a time such as 9.87", shorten(text)));
        (!text.trim().is_empty()).then(|| time::parse(text).ok_or_else(not_a_time)).transpose()
    };
    let splits = field(&["splits"]).unwrap_or_default();
    let mut draft = Draft {
        scramble: moves(&["setup-alg", "setup", "scramble", "ini"]),
        solution: moves(&["alg", "solution"]),
        title: if site == Site::Ao1k { moves(&["title"]) } else { field(&["title"]).unwrap_or_default() },
        time_ms: seconds(&field(&["time"]).unwrap_or_default())?,
        ..Draft::default()
    };
    for (line, split) in lines_with_moves(&draft.solution.clone()).zip(splits.split(',')) {
        draft.set_split(line, seconds(split)?);
    }
    if draft.scramble.is_empty() && draft.solution.is_empty() {
        return Err(refusal("the link holds no moves; copy the full address, not a shortened one"));
    }
    if let Some(name) = field(&["puzzle", "cube"]) {
        let other = || TWIZZLE_PUZZLES.contains(&&*name).then(|| name.clone());
        let id = cube_size(&name).map(|size| format!("{size}x{size}x{size}")).or_else(other);
        draft.puzzle =
            id.ok_or_else(|| refusal(&format!("the link's puzzle, `{}`, is not here", shorten(&name))))?;
    }
    let anchor = field(&["setup-anchor", "type"]);
    if matches!(anchor.as_deref(), Some("end" | "alg" | "solve" | "reconstruction-end-with-setup")) {
        let lines = draft.solution.lines().map(without_comment);
        let undone = format!("({})'", lines.collect::<Vec<_>>().join(" ").trim());
        draft.scramble = format!("{}\n{undone}", draft.scramble).trim_start().to_owned();
    }
    Ok(draft)
}

fn without_comment(line: &str) -> &str {
    line.split("//").next().unwrap_or(line).trim()
}

/// ao1k has splits for these lines only.
fn lines_with_moves(solution: &str) -> impl Iterator<Item = usize> {
    solution.lines().enumerate().filter(|(_, line)| !without_comment(line).is_empty()).map(|(index, _)| index)
}

/// N, from `N`, `NxN` or `NxNxN`.
fn cube_size(name: &str) -> Option<usize> {
    let sides: Vec<usize> = name.split('x').map(|side| side.parse().ok()).collect::<Option<_>>()?;
    (sides.len() <= 3 && sides.iter().all(|&side| side == sides[0])).then_some(sides[0])
}

fn unpack_ao1k(packed: &str) -> String {
    let (mut text, mut rest) = (String::new(), packed);
    while let Some(c) = rest.chars().next() {
        let date = rest.strip_prefix("~D").and_then(|rest| rest.get(..8));
        let (plain, length) = match date.filter(|date| date.bytes().all(|byte| byte.is_ascii_digit())) {
            Some(date) => (format!("// {}-{}-{}", &date[..4], &date[4..6], &date[6..]), 10),
            None if rest.starts_with("~S") => ("// Scramble of the day".to_owned(), 2),
            None if rest.starts_with("~-") => ("-".to_owned(), 2),
            None => (c.to_string().replace('_', " ").replace('-', "'"), c.len_utf8()),
        };
        text += &plain;
        rest = &rest[length..];
    }
    let is_escape =
        |after: &str| after.get(..2).is_some_and(|code| code.bytes().all(|b| b.is_ascii_hexdigit()));
    if text.split('%').skip(1).all(is_escape)
        && let Ok(decoded) = percent_decode_str(&text).decode_utf8()
    {
        text = decoded.into_owned();
    }
    // Older links let a date's dashes become primes.
    let fits = |(byte, shape): (&u8, &u8)| byte == shape || (*shape == b'0' && byte.is_ascii_digit());
    for start in 0..text.len().saturating_sub(9) {
        if text.as_bytes()[start..].iter().zip(b"0000'00'00").all(fits) {
            let date = text[start..start + 10].replace('\'', "-");
            text.replace_range(start..start + 10, &date);
        }
    }
    text
}
