//! Text broken into lines that fit.

/// Breaks each line at spaces. The rest of a line like `  +20  a rule` hangs under its words.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    let width = usize::from(width).max(1);
    let mut lines = Vec::new();
    for whole in text.lines() {
        let body = whole.trim_start();
        // A narrow column has no room to line numbers up.
        let whole = if width < 30 { body } else { whole };
        let gap = body.find("  ").map_or(0, |at| body.len() - body[at..].trim_start().len());
        let (head, words) = whole.split_at(whole.len() - body.len() + gap);
        let indent = head.chars().count().min(width / 2);
        let mut line = head.to_owned();
        let mut is_bare = true;
        for word in words.split_whitespace() {
            if !is_bare && line.chars().count() + 1 + word.chars().count() > width {
                lines.push(std::mem::replace(&mut line, " ".repeat(indent)));
            } else if !is_bare {
                line.push(' ');
            }
            line += word;
            is_bare = false;
        }
        lines.push(line);
    }
    lines
}
