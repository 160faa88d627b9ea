//! A solve as plain text, from two bare lines to a forum post with a title, headings and statistics.

mod markup;
mod prose;
mod sections;
mod title;

use std::ops::Range;

use hypertwist_puzzle::catalogue::PuzzleSource;
use hypertwist_puzzle::text::{narrow, shorten};
use hypertwist_puzzle::{Job, TextError};

use self::markup::trim;
use self::sections::Sections;
use crate::{Draft, DraftError, link};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Label {
    Title,
    Puzzle,
    Time,
    Scramble,
    Solution,
}

const LABELS: [(&str, Label); 9] = [
    ("title", Label::Title),
    ("puzzle", Label::Puzzle),
    ("time", Label::Time),
    ("scramble", Label::Scramble),
    ("setup", Label::Scramble),
    ("solution", Label::Solution),
    ("reconstruction", Label::Solution),
    ("solve", Label::Solution),
    ("moves", Label::Solution),
];

/// What some text holds.
pub(crate) struct Post {
    pub draft: Draft,
    /// Whether a link, a label or a title shows it to be a whole solve.
    pub is_marked: bool,
}

/// One line, without its markup.
struct Line {
    /// Its bytes in the text.
    span: Range<usize>,
    label: Option<Label>,
    /// What follows the label.
    text: String,
    /// The part of `text` outside comments.
    code: String,
    /// Whether a `/* */` comment runs on from it.
    ends_in_comment: bool,
    /// Whether a `/* */` comment runs on to the line or from it.
    shares_comment: bool,
}

/// `puzzle` is the one to read it for, if the text is to have no say.
pub(crate) fn read(original: &str, puzzle: Option<&str>) -> Result<Post, DraftError> {
    let text = markup::without_bbcode(original);
    let lines = lines(&text);
    let mistake = |line: &Line, cause: &str| TextError::new(&text, line.span.clone(), cause.to_owned());
    let labelled = |label| lines.iter().rfind(|line| line.label == Some(label));
    let named = puzzle.map(str::to_owned).or_else(|| Some(id_of(&labelled(Label::Puzzle)?.text)));
    // A puzzle file may have moves that look like words.
    let has_prose = named.as_ref().is_none_or(|id| PuzzleSource::built_in(id).is_some());
    let Sections { header, scramble, solution } =
        Sections::of(&lines, has_prose).map_err(|(line, cause)| mistake(line, cause))?;
    let mut times = lines.iter().filter(|line| line.label == Some(Label::Time));
    let result = times.next();
    if let Some(other) = result.and_then(|first| times.find(|line| line.text != first.text)) {
        return Err(mistake(other, "this is a second time; give one solve at a time").into());
    }
    let timed = |mut draft: Draft| match result {
        Some(line) if draft.set_result(&line.text).is_none() => {
            Err(mistake(line, &format!("`{}` is not a time such as 9.87 or 1:02.50", shorten(&line.text))))
        }
        _ => Ok(draft),
    };

    let title = labelled(Label::Title).map(|line| &*line.text);
    let title = title.or_else(|| header.iter().copied().find(|line| link::find_in(line).is_none()));
    let mut draft =
        Draft { title: title.unwrap_or_default().to_owned(), scramble, solution, ..Draft::default() };

    let mut linked_puzzle = None;
    if let Some(address) = link::find_in(original) {
        let [scramble, solution] = [&draft.scramble, &draft.solution].map(|text| bare_moves(text));
        let is_all_there_is = scramble.is_empty() && solution.is_empty();
        match link::read(address) {
            Err(error) if is_all_there_is => return Err(error),
            // A post of an algorithm has only the moves, and leaves the rest to its link.
            Ok(linked) if is_all_there_is || bare_moves(&linked.solution) == scramble + &solution => {
                let title = if linked.title.is_empty() { draft.title } else { linked.title.clone() };
                return Ok(Post { draft: timed(Draft { title, ..linked })?, is_marked: true });
            }
            Ok(linked) if bare_moves(&linked.solution) == solution => linked_puzzle = Some(linked.puzzle),
            _ => {}
        }
    }
    if lines.iter().all(|line| line.code.is_empty() && line.label.is_none())
        || !header.is_empty() && draft.scramble.is_empty() && draft.solution.is_empty()
    {
        return Err(DraftError::Unreadable("there is no scramble, solution or link in it".to_owned()));
    }
    let in_header = || title::puzzle_in(&header, &draft.scramble);
    draft.puzzle = named.or(linked_puzzle).or_else(in_header).unwrap_or(draft.puzzle);
    adopt_our_names(&mut draft);

    let is_headed = !draft.title.is_empty() || lines.iter().any(|line| line.label.is_some());
    let has_both = !bare_moves(&draft.scramble).is_empty() && !draft.solution.is_empty();
    Ok(Post { is_marked: labelled(Label::Scramble).is_some() || is_headed && has_both, draft: timed(draft)? })
}

fn lines(text: &str) -> Vec<Line> {
    let (mut lines, mut start, mut in_comment) = (Vec::new(), 0, false);
    let (mut has_moves, mut solving) = (false, false);
    for whole in text.split_inclusive('\n') {
        let (line, starts_in_comment) = (whole.trim_end_matches(['\r', '\n']), in_comment);
        let plain = if in_comment { line.to_owned() } else { markup::without_markdown(line) };
        let is_under_way = has_moves || solving;
        let found = heading(&plain, is_under_way)
            .map(|label| (label, ""))
            .or_else(|| labelled(&plain, is_under_way))
            .filter(|_| !in_comment);
        let (label, text) = found.map_or((None, &*plain), |(label, rest)| (Some(label), rest));
        let is_moves = matches!(label, None | Some(Label::Scramble | Label::Solution));
        let code = if is_moves { outside_comments(text, &mut in_comment) } else { String::new() };
        has_moves |= !code.is_empty() && !prose::is_prose(&code, true);
        solving |= label == Some(Label::Solution);
        lines.push(Line {
            span: start..start + line.len(),
            label,
            text: text.to_owned(),
            code,
            ends_in_comment: in_comment,
            shares_comment: starts_in_comment || in_comment,
        });
        start += whole.len();
    }
    lines
}

/// Once a solve is under way, `Setup` is the name of a step.
fn label(word: &str, is_under_way: bool) -> Option<Label> {
    let &(name, label) = LABELS.iter().find(|(name, _)| trim(word).eq_ignore_ascii_case(name))?;
    (name != "setup" || !is_under_way).then_some(label)
}

/// A line that only names the section below it, perhaps as a comment: `/* Scramble */`.
fn heading(line: &str, is_under_way: bool) -> Option<Label> {
    let block = line.strip_prefix("/*").and_then(|line| line.strip_suffix("*/"));
    let word = trim(block.or_else(|| line.strip_prefix("//")).unwrap_or(line)).trim_end_matches(':');
    label(word, is_under_way).filter(|label| matches!(label, Label::Scramble | Label::Solution))
}

/// A known label, and what follows its colon.
fn labelled(line: &str, is_under_way: bool) -> Option<(Label, &str)> {
    let (word, rest) = line.split_once(|c| narrow(c) == ':')?;
    let (label, rest) = (label(word, is_under_way)?, markup::without_backticks(trim(rest)));
    // `Moves: 45` is a statistic, and `Solve: my best yet` a title.
    let is_remark = rest.parse::<u32>().is_ok() || prose::is_prose(rest, true);
    (label != Label::Solution || !is_remark || trim(word).eq_ignore_ascii_case("solution"))
        .then_some((label, rest))
}

/// `in_comment` says whether a `/* */` comment is open, before the line and after it.
fn outside_comments(mut line: &str, in_comment: &mut bool) -> String {
    let mut code = String::new();
    loop {
        if *in_comment {
            let Some((_, rest)) = line.split_once("*/") else { break };
            (line, *in_comment) = (rest, false);
        }
        // The two strokes of a web address open no comment.
        let opens = |&(at, _): &(usize, &str)| {
            line[at..].starts_with("/*")
                || line[at..].starts_with("//")
                    && !line[..at].ends_with("http:")
                    && !line[..at].ends_with("https:")
        };
        let at = line.match_indices('/').find(opens).map_or(line.len(), |(at, _)| at);
        code.extend([&line[..at], " "]);
        let Some(rest) = line[at..].strip_prefix("/*") else { break };
        (line, *in_comment) = (rest, true);
    }
    trim(&code).to_owned()
}

/// Move text without its comments and spaces, for comparing.
fn bare_moves(text: &str) -> String {
    let mut in_comment = false;
    text.lines()
        .map(|line| outside_comments(line, &mut in_comment).replace(char::is_whitespace, ""))
        .collect()
}

/// What follows `Puzzle:`, with a built-in puzzle's name made into its id.
fn id_of(name: &str) -> String {
    let id = name.to_lowercase().replace(' ', "-");
    if name.contains(' ') && PuzzleSource::built_in(&id).is_some() { id } else { name.to_owned() }
}

/// A name that only csTimer has, in either section, makes the whole text csTimer's.
fn adopt_our_names(draft: &mut Draft) {
    let source =
        PuzzleSource::built_in(&draft.puzzle).filter(|it| !it.definition().notation.cstimer.is_empty());
    if let Some(puzzle) = source.and_then(|source| source.build(&Job::default()).ok())
        && (puzzle.is_cstimers(&draft.scramble) || puzzle.is_cstimers(&draft.solution))
    {
        draft.scramble = puzzle.moves_from_cstimer(&draft.scramble);
        draft.solution = puzzle.moves_from_cstimer(&draft.solution);
    }
}
