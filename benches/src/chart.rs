//! A bar chart of ratios, as SVG.

const NAMES_WIDTH: f64 = 210.0;
const PANEL_WIDTH: f64 = 230.0;
/// Room in a panel for the figure after the longest bar.
const FIGURE_WIDTH: f64 = 60.0;
const ROW_HEIGHT: f64 = 19.0;
const TOP: f64 = 36.0;

/// One column of bars, with a line at 1x.
pub struct Panel<'a> {
    pub title: &'a str,
    pub ratios: Vec<f64>,
    /// Bars are cut at this ratio; their figures are not.
    pub longest: f64,
}

pub fn draw(names: &[&str], panels: &[Panel]) -> String {
    let width = NAMES_WIDTH + PANEL_WIDTH * panels.len() as f64;
    let height = TOP + ROW_HEIGHT * names.len() as f64 + 10.0;
    let baseline = |row: usize| TOP + ROW_HEIGHT * row as f64 + 13.0;
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
    ];
    for (row, name) in names.iter().enumerate() {
        parts.push(format!(
            r#"<text x="{}" y="{}" text-anchor="end">{name}</text>"#,
            NAMES_WIDTH - 10.0,
            baseline(row)
        ));
    }
    for (column, panel) in panels.iter().enumerate() {
        let left = NAMES_WIDTH + PANEL_WIDTH * column as f64;
        let length = |ratio: f64| ratio.min(panel.longest) / panel.longest * (PANEL_WIDTH - FIGURE_WIDTH);
        parts.push(format!(r#"<text x="{left}" y="22" font-weight="bold">{}</text>"#, panel.title));
        for (row, &ratio) in panel.ratios.iter().enumerate() {
            let color = if ratio < 1.0 { "#c0302b" } else { "#2458d3" };
            let (y, end) = (baseline(row), left + length(ratio.max(1.0)) + 5.0);
            parts.push(format!(
                r#"<rect x="{left}" y="{}" width="{:.1}" height="13" fill="{color}"/>"#,
                y - 11.0,
                length(ratio)
            ));
            parts.push(format!(r#"<text x="{end:.1}" y="{y}">{ratio:.1}x</text>"#));
        }
        let even = left + length(1.0);
        parts.push(format!(
            r##"<path d="M{even:.1} {}V{}" stroke="#999" stroke-dasharray="3 2"/>"##,
            TOP - 4.0,
            height - 6.0
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
