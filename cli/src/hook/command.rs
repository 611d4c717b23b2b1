//! What a shell command line tells of its output. Nothing in it is expanded or run.

use std::path::{Path, PathBuf};

/// Programs that only show, move or pass on text. A failing log in their output is not a new run.
const NO_BUILDS: &str = ". : [ awk bat cat cd chmod cp curl cut date diff du echo egrep exit export \
    false fd fgrep file find gh git glab grep head jq less ln ls mkdir more mv nl popd printf pushd pwd \
    rg rm sed set sleep sort source stat tac tail tee test touch tr tree true uniq unzip wc wget which zcat \
    done fi esac for }";
/// Words that stand before the program.
const WRAPPERS: &str =
    "! { command do elif else env exec if nice nohup sudo then time timeout until while xargs";

pub(super) struct Command {
    /// Whether some program in it may build or test. Never so if one of them is reckon.
    pub(super) may_build: bool,
    /// Whether the line's exit code is that program's.
    pub(super) tells_its_status: bool,
    /// Where that program ran.
    pub(super) folder: PathBuf,
    pub(super) copy: Option<Copy>,
    /// The folder and that program's words, which stay the same when only the filters change.
    pub(super) key: String,
}

/// A file that got the program's output.
pub(super) struct Copy {
    pub(super) path: PathBuf,
    pub(super) has_both_streams: bool,
}

/// A program with its arguments.
#[derive(Default)]
struct Simple {
    words: Vec<String>,
    /// The file that its standard output replaces.
    target: Option<String>,
    joins_stderr: bool,
    /// Whether what follows runs only if it succeeds.
    is_before_and: bool,
}

impl Command {
    pub(super) fn parse(line: &str, start: &Path) -> Self {
        let simples = split(line);
        let is_build = |it: &Simple| it.program().is_some_and(|name| !is_among(NO_BUILDS, name));
        let last = simples.iter().rposition(is_build);
        let (before, rest) = simples.split_at(last.unwrap_or(0));
        let moves = before.iter().filter(|it| it.program() == Some("cd"));
        let folder =
            moves.filter_map(|it| it.words.get(1)).fold(start.to_owned(), |at, to| at.join(to));
        let folder = if folder.is_dir() { folder } else { start.to_owned() };
        let copy = rest.split_first().and_then(|(build, later)| {
            let tee = later.first().filter(|it| it.program() == Some("tee"));
            // A file that is appended to holds earlier runs too.
            let teed = tee.and_then(|it| it.words.get(1)).filter(|word| !word.starts_with('-'));
            let path = build.target.as_ref().or(teed).filter(|it| !it.contains(['$', '`', '*']))?;
            Some(Copy { path: folder.join(path), has_both_streams: build.joins_stderr })
        });
        let first = simples.iter().position(is_build).unwrap_or(0);
        let words = rest.first().map(|build| build.words.join(" ")).unwrap_or_default();
        Self {
            may_build: last.is_some() && simples.iter().all(|it| it.program() != Some("reckon")),
            tells_its_status: simples[first..].iter().rev().skip(1).all(|it| it.is_before_and),
            key: format!("{}\n{words}", folder.display()),
            folder,
            copy,
        }
    }
}

impl Simple {
    fn program(&self) -> Option<&str> {
        let is_lead = |word: &str| {
            word.contains('=')
                || word.starts_with(|c: char| c == '-' || c.is_ascii_digit())
                || is_among(WRAPPERS, word)
        };
        let word = self.words.iter().find(|word| !is_lead(word))?;
        word.rsplit(['/', '\\']).next().map(|name| name.trim_end_matches(".exe"))
    }
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

fn split(line: &str) -> Vec<Simple> {
    let mut simples = vec![Simple::default()];
    let mut tokens = tokens(line).into_iter();
    while let (Some(token), Some(simple)) = (tokens.next(), simples.last_mut()) {
        let operator = match token {
            Token::Word(word) => {
                simple.words.push(word);
                continue;
            }
            Token::Operator(operator) => operator,
        };
        if !operator.contains(['<', '>']) {
            simple.joins_stderr |= operator == "|&";
            simple.is_before_and = operator == "&&";
            simples.push(Simple::default());
            continue;
        }
        match (operator.as_str(), tokens.next()) {
            // The lines of a here-document are no commands.
            ("<<", _) => break,
            ("2>&", Some(Token::Word(stream))) => simple.joins_stderr |= stream == "1",
            (">" | "1>" | ">|" | "&>", Some(Token::Word(path))) => {
                (simple.target, simple.joins_stderr) = (Some(path), operator == "&>");
            }
            _ => {}
        }
    }
    simples.retain(|simple| !simple.words.is_empty());
    simples
}

enum Token {
    Word(String),
    Operator(String),
}

fn tokens(line: &str) -> Vec<Token> {
    let (mut tokens, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut characters = line.chars().chain(['\n']).peekable();
    while let Some(c) = characters.next() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None | Some('"'), '\\') => word.extend(characters.next().filter(|&it| it != '\n')),
            (None, '\'' | '"') => quote = Some(c),
            (None, ' ' | '\t' | '(' | ')' | '\n' | ';' | '|' | '&' | '<' | '>') => {
                let is_stream = c == '>' && matches!(word.as_str(), "1" | "2");
                let mut operator =
                    if is_stream { std::mem::take(&mut word) } else { String::new() };
                tokens.extend((!word.is_empty()).then(|| Token::Word(std::mem::take(&mut word))));
                if !" \t()".contains(c) {
                    operator.push(c);
                    let is_joined = |next: &char| !"\n;".contains(c) && "|&<>".contains(*next);
                    operator.extend(std::iter::from_fn(|| characters.next_if(is_joined)));
                    tokens.push(Token::Operator(operator));
                }
            }
            _ => word.push(c),
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_tells_where_its_output_went() {
        for (line, expected) in [
            ("pytest -q", "build, status"),
            ("CI=1 timeout 60 npm test 2>&1 | tail -20", "build"),
            ("make && ./run > 'my log.txt' 2>&1", "build, status, all in my log.txt"),
            ("go test ./... &>/tmp/a.log; echo $?", "build, all in /tmp/a.log"),
            ("cargo test 2>&1 >a.log", "build, status, some in a.log"),
            ("(mvn test |& tee b.log | grep ERROR)", "build, all in b.log"),
            ("pytest >> all.log || true", "build"),
            ("pytest > $OUT", "build, status"),
            ("grep -rn 'a | pytest' src", "status"),
            ("cat > t.py <<EOF\npytest\nEOF", "status"),
            ("pytest 2>&1 | ~/bin/reckon diagnose -", ""),
            ("", "status"),
        ] {
            let command = Command::parse(line, Path::new(""));
            let copy = command.copy.filter(|_| command.may_build).map(|copy| {
                format!(
                    "{} in {}",
                    if copy.has_both_streams { "all" } else { "some" },
                    copy.path.display()
                )
            });
            let facts = [
                command.may_build.then_some("build"),
                command.tells_its_status.then_some("status"),
                copy.as_deref(),
            ];
            assert_eq!(Vec::from_iter(facts.into_iter().flatten()).join(", "), expected, "{line}");
        }
    }
}
