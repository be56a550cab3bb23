//! Draws how many shots each level's games took.

use std::fmt::Write;

use wardroom_protocol::Level;

use crate::results::Results;

const WIDTH: f64 = 720.0;
const LEFT: f64 = 130.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 44.0;
const ROW_HEIGHT: f64 = 84.0;
const TALLEST_BAR: f64 = 70.0;

fn colour(level: Level) -> &'static str {
    match level {
        Level::Easy => "#999999",
        Level::Medium => "#e69f00",
        Level::Hard => "#009e73",
        Level::Expert => "#0072b2",
    }
}

/// One histogram for each level, on a common axis, each scaled to its own tallest bar.
pub fn svg(title: &str, all: &[Results]) -> String {
    let most = all.iter().flat_map(|results| results.histogram.keys()).max().map_or(1, |&n| n);
    let bar_width = (RIGHT - LEFT) / (most + 1) as f64;
    let x = |shots: f64| LEFT + shots * bar_width;
    let bottom = TOP + ROW_HEIGHT * all.len() as f64;
    let height = bottom + 48.0;
    let mut parts = vec![
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        text(16.0, 26.0, r#"font-weight="bold""#, &format!("Shots to sink a fleet: {title}")),
        text((LEFT + RIGHT) / 2.0, bottom + 38.0, CENTRED, "shots (a black line marks the mean)"),
    ];
    for tick in (0..=most).step_by(if most > 120 { 20 } else { 10 }) {
        parts.push(line(x(tick as f64), TOP, bottom + 4.0, "#dddddd"));
        parts.push(text(x(tick as f64), bottom + 18.0, CENTRED, &tick.to_string()));
    }
    for (row, results) in all.iter().enumerate() {
        let base = TOP + ROW_HEIGHT * (row + 1) as f64;
        let commonest = results.histogram.values().max().map_or(1.0, |&games| games as f64);
        let mut bars = String::new();
        for (&shots, &games) in &results.histogram {
            let (left, tall) = (x(shots as f64 - 0.4), TALLEST_BAR * games as f64 / commonest);
            let _ = write!(bars, "M{left:.1} {base}v-{tall:.1}h{:.1}V{base}z", bar_width * 0.8);
        }
        let mean = results.mean();
        parts.extend([
            format!(r#"<path d="{bars}" fill="{}"/>"#, colour(results.level)),
            line(x(mean), base - TALLEST_BAR - 6.0, base, "black"),
            text(16.0, base - 40.0, r#"font-weight="bold""#, results.level.name()),
            text(16.0, base - 22.0, "", &format!("mean {mean:.2}")),
        ]);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"13\">\n{}\n</svg>\n",
        parts.join("\n")
    )
}

const CENTRED: &str = r#"text-anchor="middle""#;

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{words}</text>"#)
}

fn line(x: f64, top: f64, bottom: f64, colour: &str) -> String {
    format!(r#"<path d="M{x:.1} {top}V{bottom}" stroke="{colour}"/>"#)
}
