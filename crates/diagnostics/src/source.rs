use std::{borrow::Cow, fmt, sync::OnceLock};

/// Where a file's text came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Origin {
    User,
    Library,
    /// Written by the compiler, such as a derived `==`.
    Synthesized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId {
    pub origin: Origin,
    /// Files of each origin are numbered from zero, in the order that they were added.
    pub index: u16,
}

/// A range of bytes in one file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// For code that has no place in any file.
    pub const NONE: Self = Self { file: FileId { origin: Origin::Synthesized, index: 0 }, start: 0, end: 0 };

    pub fn is_user(self) -> bool {
        self.file.origin == Origin::User
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        if self.file == last.file { Self { end: last.end.max(self.end), ..self } } else { self }
    }

    /// The last byte, such as a block's closing brace.
    pub fn last_byte(self) -> Self {
        Self { start: self.end.saturating_sub(1).max(self.start), ..self }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{}:{}..{}", self.file.origin, self.file.index, self.start, self.end)
    }
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: Cow<'static, str>,
    pub text: Cow<'static, str>,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// The text of a line, counted from one, without its ending.
    pub fn line(&self, number: u32) -> &str {
        let starts = self.line_starts();
        let end = starts.get(number as usize).map_or(self.text.len(), |&end| end as usize);
        self.text[starts[number as usize - 1] as usize..end].trim_end_matches(['\n', '\r'])
    }

    /// An empty file has one, for its top-level code to be on.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let count = self.line_starts().partition_point(|&start| (start as usize) < self.text.len());
        (1..=count.max(1) as u32).map(|number| self.line(number))
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            // A lone carriage return ends a line only in a file that knows no other way.
            let ending = if self.text.contains('\n') { '\n' } else { '\r' };
            std::iter::once(0).chain(self.text.match_indices(ending).map(|(at, _)| at as u32 + 1)).collect()
        })
    }
}

/// A place as people write it. Lines and columns count from one; columns count bytes, as swiftc's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Every file of one compilation.
#[derive(Clone, Debug)]
pub struct Sources {
    by_origin: [Vec<SourceFile>; 3],
}

impl Default for Sources {
    fn default() -> Self {
        let mut sources = Self { by_origin: Default::default() };
        sources.add(Origin::Synthesized, "<compiler>", "");
        sources
    }
}

impl Sources {
    pub fn add(
        &mut self,
        origin: Origin,
        name: impl Into<Cow<'static, str>>,
        text: impl Into<Cow<'static, str>>,
    ) -> FileId {
        let files = &mut self.by_origin[origin as usize];
        let index = u16::try_from(files.len()).expect("fewer than 65,536 files of one origin");
        files.push(SourceFile { name: name.into(), text: text.into(), line_starts: OnceLock::new() });
        FileId { origin, index }
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.by_origin[id.origin as usize][usize::from(id.index)]
    }

    pub fn files(&self, origin: Origin) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).zip(&self.by_origin[origin as usize]).map(move |(index, file)| (FileId { origin, index }, file))
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file(span.file).text[span.range()]
    }

    pub fn location(&self, span: Span) -> Location<'_> {
        let file = self.file(span.file);
        let starts = file.line_starts();
        let line = starts.partition_point(|&start| start <= span.start);
        Location { file: &file.name, line: line as u32, column: span.start - starts[line - 1] + 1 }
    }
}
