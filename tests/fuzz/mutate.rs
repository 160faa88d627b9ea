//! Damage that follows the text's words, numbers and brackets, so that much of it gets past the syntax.

use std::ops::Range;

use hypertwist_puzzle::scramble::Scrambler;

const LONGEST: usize = 200_000;

const NUMBERS: &str = "0 1 -1 2 3 4 5 6 7 9 12 24 33 63 64 65 100 127 128 255 256 9999 10000 32767 32768 -32768 \
    65535 65536 999999 2147483647 -2147483648 4294967295 4294967296 253402300800 18446744073709551 \
    9223372036854775807 -9223372036854775808 18446744073709551615 18446744073709551616 \
    340282366920938463463374607431768211456 0.0 -0.0 0.5 0.999999 1.0000001 1e-5 1e-9 1e-170 1e-320 1e9 1e15 \
    1e19 1e38 1e154 1e308 -1e308 1e999 NaN inf -inf 1/0 0/0 \"1/0\" \"sqrt(-1)\" 007 0x10 1_0 ٣ ３";
/// Among them are letters whose case changes their length, and ones that readers take for ASCII.
const CHARACTERS: &str = "()[]{}<>,;:.'\"`\\/*+-=_@#%&?|!~^$ \t\n\r\0\u{1a}\u{a0}\u{ad}\u{200b}\u{202e}\u{2028}\u{feff}\u{301}\
     ’′“”„−–×²½éßİıẞȺﬃ１（Ｒ中🙂\u{10ffff}";
const OPENERS: [(&str, &str); 11] = [
    ("(", ")"),
    ("[", "]"),
    ("{", "}"),
    ("(", ")9999"),
    ("(", ")999"),
    ("[R,", "]"),
    ("[", ":U]"),
    ("/*", "*/"),
    ("a {", "}"),
    ("/-", ""),
    ("Some(", ")"),
];

pub fn mutate(parent: &str, donor: &str, dice: &mut Scrambler) -> String {
    let mut text = parent.to_owned();
    for _ in 0..*pick(&[1, 1, 1, 2, 2, 3, 6], dice) {
        let (span, with) = edit(&text, donor, dice);
        text.replace_range(span, &with);
        text.truncate(text.floor_char_boundary(LONGEST));
    }
    text
}

fn edit(text: &str, donor: &str, dice: &mut Scrambler) -> (Range<usize>, String) {
    let at = text.floor_char_boundary(dice.below(text.len() + 1));
    let span = any_span(text, dice);
    let times = |dice: &mut Scrambler| *pick(&[2, 2, 2, 3, 3, 30, 70, 5000], dice);
    let is_digit = |c: char| c.is_ascii_digit();
    match dice.below(16) {
        0..=4 => {
            let digits = if dice.below(2) == 0 { run(text, is_digit, dice) } else { number(text, dice) };
            (digits, (*pick(&NUMBERS.split_whitespace().collect::<Vec<_>>(), dice)).to_owned())
        }
        5 | 6 => {
            let word = run(donor, char::is_alphabetic, dice);
            (run(text, char::is_alphabetic, dice), donor[word].to_owned())
        }
        7 | 8 => (at..at, pick(&CHARACTERS.chars().collect::<Vec<_>>(), dice).to_string()),
        9 | 10 => (span, String::new()),
        11 => (span, donor[any_span(donor, dice)].to_owned()),
        12 => (span.start..span.start, donor[any_span(donor, dice)].to_owned()),
        13 => (span.clone(), text[span.clone()].repeat(times(dice).min(LONGEST / (span.len() + 1)))),
        14 => {
            let ((open, close), depth) = (pick(&OPENERS, dice), times(dice));
            (span.clone(), format!("{}{}{}", open.repeat(depth), &text[span], close.repeat(depth)))
        }
        _ => (at..text.len(), String::new()),
    }
}

fn pick<'a, T>(items: &'a [T], dice: &mut Scrambler) -> &'a T {
    &items[dice.below(items.len())]
}

/// A word, a line, an item of a list, or what a pair of quotes or brackets holds.
fn any_span(text: &str, dice: &mut Scrambler) -> Range<usize> {
    let with_its_end = |span: Range<usize>| span.start..text.ceil_char_boundary(span.end + 1);
    match dice.below(7) {
        0 => run(text, char::is_alphanumeric, dice),
        1 => with_its_end(run(text, |c| !c.is_whitespace(), dice)),
        2 | 3 => with_its_end(run(text, |c| c != '\n', dice)),
        4 => with_its_end(run(text, |c| !",&;".contains(c), dice)),
        5 => run(text, |c| c != '"', dice),
        _ => bracketed(text, dice),
    }
}

fn number(text: &str, dice: &mut Scrambler) -> Range<usize> {
    let is_part = |c: char| c.is_ascii_digit() || c == '.' || c == '-';
    run(text, is_part, dice)
}

/// One of the longest runs of such characters; the start of the text if there is none.
fn run(text: &str, belongs: impl Fn(char) -> bool, dice: &mut Scrambler) -> Range<usize> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|&(_, c)| belongs(c)) {
        match runs.last_mut() {
            Some(last) if last.end == at => last.end += c.len_utf8(),
            _ => runs.push(at..at + c.len_utf8()),
        }
    }
    if runs.is_empty() { 0..0 } else { pick(&runs, dice).clone() }
}

fn bracketed(text: &str, dice: &mut Scrambler) -> Range<usize> {
    let start = run(text, |c| "([{".contains(c), dice).end;
    let mut depth = 1;
    let end = text[start..].find(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depth == 0
    });
    start..end.map_or(text.len(), |end| start + end)
}
