//! Breaks a shell command into lines that still run when they are pasted.

use textwrap::core::display_width;

/// The words of `command`, with their quotes. A short flag keeps its value, and a pipe its command.
fn words(command: &str) -> Vec<String> {
    let (mut quote, mut is_escaped) = (None, false);
    let mut split = command.split(|c: char| {
        match (c, quote) {
            _ if std::mem::take(&mut is_escaped) => return false,
            ('\\', None | Some('"')) => is_escaped = true,
            ('\'' | '"', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        c == ' ' && quote.is_none()
    });
    let mut words = Vec::new();
    while let Some(word) = split.next() {
        let bound = match word.as_bytes() {
            [b'-', _] | b"--traffic" | b"--type" => 1,
            [b'|'] => 2,
            _ => 0,
        };
        words.push(
            split.by_ref().take(bound).fold(word.to_string(), |word, next| word + " " + next),
        );
    }
    words
}

/// Splits a word where it may be broken over lines. Only a JSON patch may be, before a key.
fn pieces(word: &str) -> Vec<&str> {
    let is_json = word.starts_with("-p '{") && !word.contains('\\');
    let keys = word
        .match_indices('"')
        .map(|(at, _)| at)
        .filter(|at| is_json && word[..*at].ends_with(['{', ',']));
    let starts: Vec<_> = [0].into_iter().chain(keys.skip(1)).chain([word.len()]).collect();
    starts.windows(2).map(|span| &word[span[0]..span[1]]).collect()
}

pub fn lines(command: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in words(command) {
        if display_width(&line) + 1 + display_width(&word) + 2 > width && !line.is_empty() {
            lines.push(std::mem::replace(&mut line, " ".into()) + " \\");
        }
        if !line.is_empty() {
            line.push(' ');
        }
        for (at, piece) in pieces(&word).into_iter().enumerate() {
            if at > 0 && display_width(&line) + display_width(piece) + 2 > width {
                lines.push(std::mem::replace(&mut line, "    ".into()));
            }
            line += piece;
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_the_same_words_at_any_width() {
        let command = concat!(
            "kubectl -n a patch ksvc 'b c' -p ",
            r#"'{"spec":{"traffic":[{"revisionName":"b-1","percent":100}]}}' x="y z""#
        );
        let read = |text: &str| -> Vec<_> {
            let json =
                |word: String| serde_json::from_str(&word).unwrap_or(serde_json::Value::from(word));
            shlex::split(&text.replace("\\\n", "")).unwrap().into_iter().map(json).collect()
        };
        for width in 0..120 {
            let lines = lines(command, width);
            assert_eq!(read(&lines.join("\n   ")), read(command));
            assert!(width < 32 || lines.iter().all(|it| it.len() <= width), "{lines:?}");
        }
    }
}
