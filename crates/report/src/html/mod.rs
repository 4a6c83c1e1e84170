//! The frame of every report page: one HTML file, with no script and no other file.

pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// `title` is text, `style` is CSS, and the rest is HTML.
pub(crate) struct Document<'a> {
    pub title: &'a str,
    pub style: &'static str,
    pub heading: &'a str,
    /// The items of a description list.
    pub headline: &'a str,
    pub body: &'a str,
    pub footer: &'static str,
}

impl Document<'_> {
    pub fn write(&self) -> String {
        let Self { title, style, heading, headline, body, footer } = self;
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{base}{style}</style>\n</head>\n<body>\n\
             <header><div>{heading}</div><dl>{headline}</dl></header>\n<main>\n{body}</main>\n\
             <footer>{footer}</footer>\n</body>\n</html>\n",
            title = escape(title),
            base = include_str!("base.css"),
        )
    }
}
