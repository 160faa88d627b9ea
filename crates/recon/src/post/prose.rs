//! Tells a post's titles, remarks and tables from its moves. A line that may be mistyped moves is never prose.

use hypertwist_puzzle::text::narrow;

use crate::link;

/// The letters that the moves of cubes are made of.
const MOVE_LETTERS: &str = "RLUDFBMESrludfbmesxyzw";
const METRICS: [&str; 8] = ["stm", "htm", "qtm", "etm", "tps", "stps", "etps", "dnf"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    /// Of a language, with its number of letters that no move has.
    Plain(usize),
    /// A web address, a metric such as `STM`, or a cube's size.
    Term,
    Number {
        has_fraction: bool,
    },
    /// A few capitals, which are a move or else initials: `R`, `BLD`.
    Initials,
    Move,
    Other,
}

fn classify(word: &str) -> Word {
    if link::is_link(word) || word.contains("://") {
        return Word::Term;
    }
    let word: String = word.chars().map(narrow).collect();
    let word = word.trim_matches(|c: char| "()[],:;!?\"".contains(c));
    let letters: String = word.chars().filter(|&c| c.is_alphabetic() && c != 'ʼ').collect();
    let is_size =
        |sides: &str| sides.contains(['x', '×']) && sides.split(['x', '×']).all(|n| n.parse::<u8>().is_ok());
    let capitals = letters.chars().filter(|c| c.is_uppercase()).count();
    let (length, foreign) =
        (letters.chars().count(), letters.chars().filter(|&c| !MOVE_LETTERS.contains(c)).count());
    let is_marked = word.contains(|c: char| c.is_ascii_digit() || "'’′`´+".contains(c));
    match letters.as_str() {
        "" | "s" if word.starts_with(|c: char| c.is_ascii_digit()) => {
            Word::Number { has_fraction: word.contains('.') }
        }
        "" => Word::Other,
        _ if is_size(&word.to_lowercase()) || METRICS.contains(&&*letters.to_lowercase()) => Word::Term,
        "a" | "A" | "I" if !is_marked => Word::Other,
        _ if !letters.is_ascii() && length > 1 => Word::Plain(foreign),
        _ if length - capitals >= 2 && length >= 3 && (foreign > 1 || !is_marked) => Word::Plain(foreign),
        _ if capitals == length
            && length <= 3
            && !word.ends_with(|c: char| !c.is_alphabetic() && c != '.') =>
        {
            if foreign == 0 || length == 1 {
                Word::Initials
            } else {
                Word::Other
            }
        }
        _ if length == 1 || foreign == 0 && (is_marked || capitals > 1 || word.ends_with('w')) => Word::Move,
        _ if word.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with(['\'', '’', '+']) => Word::Move,
        _ => Word::Other,
    }
}

fn words(text: &str) -> Vec<Word> {
    text.split(|c: char| c.is_whitespace() || c == '|')
        .filter(|word| !word.is_empty())
        .map(classify)
        .collect()
}

/// Whether text without comments is prose. Above the scramble it may hold initials, as a title does.
pub(super) fn is_prose(text: &str, is_above_scramble: bool) -> bool {
    let words = words(text);
    let count = |test: fn(&Word) -> bool| words.iter().filter(|word| test(word)).count();
    let foreign: usize =
        words.iter().map(|word| if let Word::Plain(foreign) = word { *foreign } else { 0 }).sum();
    let has_evidence = foreign >= 2
        || words.iter().any(|word| matches!(word, Word::Term | Word::Number { has_fraction: true }));
    let initials = count(|word| *word == Word::Initials);
    let are_a_titles = is_above_scramble
        && count(|word| matches!(word, Word::Plain(_) | Word::Term)) > initials
        && words.first() != Some(&Word::Initials)
        && !words.windows(2).any(|pair| pair == [Word::Initials; 2]);
    // A row of statistics may be named like moves: `F2L`, `LL`.
    let is_row = words.len() > 2
        && count(|word| matches!(word, Word::Number { .. })) == words.len() - 1
        && text.chars().filter(|c| c.is_alphabetic()).count() > 1;
    has_evidence && (is_row || count(|word| *word == Word::Move) == 0 && (initials == 0 || are_a_titles))
}

/// Whether what stands before a colon names a step, as `Cross` or `F2L 1` does, and is not moves.
pub(super) fn is_step_name(text: &str) -> bool {
    let words = words(text);
    let moves = words.iter().filter(|word| matches!(word, Word::Move | Word::Initials)).count();
    let letters = text.chars().filter(|&c| c.is_alphabetic() && c != 'w').count();
    moves <= 1 && letters >= 2 && !text.contains(['[', '\'', '’'])
}
