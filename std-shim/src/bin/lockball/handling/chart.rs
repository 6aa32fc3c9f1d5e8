//! The picture: a panel for each speed, with all presets' tracks laid over each other so that small differences show.

use glam::{DVec2, dvec2};
use svg::Document;
use svg::node::element::{Circle, Group, Line, Polyline, Rectangle, Text, Title};

use super::turn::Turn;

const COLUMNS: usize = 3;
/// Sizes are in pixels.
const PLOT_SIZE: f64 = 380.0;
const MARGIN: f64 = 24.0;
const HEADING_HEIGHT: f64 = 56.0;
const ROW_HEIGHT: f64 = 18.0;
/// Okabe and Ito's palette, which colour-blind readers can tell apart. Later presets repeat it dashed.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

pub(super) struct Panel {
    /// In uu/s.
    pub(super) speed: u16,
    pub(super) turns: Vec<Turn>,
}

pub(super) fn draw(panels: &[Panel]) -> Document {
    let legend_rows = panels.iter().map(|panel| panel.turns.len()).max().unwrap_or(0).div_ceil(2);
    let cell = dvec2(PLOT_SIZE + MARGIN, PLOT_SIZE + 2.0 * MARGIN + ROW_HEIGHT * (legend_rows + 1) as f64);
    let first_corner = dvec2(MARGIN, HEADING_HEIGHT + MARGIN);
    let size =
        first_corner + cell * dvec2(panels.len().clamp(2, COLUMNS) as f64, panels.len().div_ceil(COLUMNS) as f64);
    let explanation =
        "Full right lock at a steady speed, seen from above. Each car enters at the dot, heading up the page.";
    let page = Document::new()
        .set("viewBox", (0.0, 0.0, size.x, size.y))
        .set("width", size.x)
        .set("height", size.y)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Title::new("Turning tracks"))
        .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"))
        .add(text("Turning tracks and radii", dvec2(MARGIN, 30.0)).set("font-size", 18).set("font-weight", "bold"))
        .add(text(explanation, dvec2(MARGIN, 50.0)));
    panels.iter().enumerate().fold(page, |page, (index, panel)| {
        let corner = first_corner + cell * dvec2((index % COLUMNS) as f64, (index / COLUMNS) as f64);
        page.add(draw_panel(panel).set("transform", format!("translate({} {})", corner.x, corner.y)))
    })
}

fn draw_panel(panel: &Panel) -> Group {
    let plot = Plot::around(panel.turns.iter().flat_map(|turn| turn.track.iter().copied()));
    let entry = plot.place(DVec2::ZERO);
    let frame =
        Rectangle::new().set("width", PLOT_SIZE).set("height", PLOT_SIZE).set("fill", "none").set("stroke", "#ccc");
    let mut group = Group::new()
        .add(text(format!("{} uu/s", panel.speed), dvec2(0.0, -6.0)).set("font-weight", "bold"))
        .add(frame)
        .add(plot.scale_bar());
    for (index, turn) in panel.turns.iter().enumerate() {
        let points =
            turn.track.iter().map(|&point| plot.place(point)).map(|point| format!("{:.1},{:.1}", point.x, point.y));
        let track = Polyline::new().set("points", points.collect::<Vec<_>>().join(" ")).set("fill", "none");
        let label = dvec2((index % 2) as f64 * PLOT_SIZE / 2.0, PLOT_SIZE + ROW_HEIGHT * (index / 2 + 1) as f64);
        let strokes = Group::new()
            .set("stroke", COLOURS[index % COLOURS.len()])
            .set("stroke-dasharray", if index < COLOURS.len() { "none" } else { "6 3" })
            .add(track)
            .add(line(label - dvec2(0.0, 4.0), 18.0).set("stroke-width", 3));
        group = group
            .add(strokes)
            .add(text(format!("{} {} uu", turn.preset, turn.radius_text()), label + dvec2(24.0, 0.0)));
    }
    group.add(Circle::new().set("cx", entry.x.round()).set("cy", entry.y.round()).set("r", 3))
}

/// Maps the floor onto a panel.
struct Plot {
    centre: DVec2,
    pixels_per_uu: f64,
}

impl Plot {
    fn around(points: impl Iterator<Item = DVec2>) -> Self {
        let (least, most) =
            points.fold((DVec2::ZERO, DVec2::ONE), |(least, most), point| (least.min(point), most.max(point)));
        Self { centre: least.midpoint(most), pixels_per_uu: (PLOT_SIZE - MARGIN) / (most - least).max_element() }
    }

    fn place(&self, point: DVec2) -> DVec2 {
        let offset = (point - self.centre) * self.pixels_per_uu;
        dvec2(offset.y, -offset.x) + PLOT_SIZE / 2.0
    }

    /// As long as the greatest power of ten that takes up less than a third of the panel.
    fn scale_bar(&self) -> Group {
        let length_uu = 10_f64.powf((PLOT_SIZE / 3.0 / self.pixels_per_uu).log10().floor());
        let length = (length_uu * self.pixels_per_uu).round();
        let middle = DVec2::splat(PLOT_SIZE / 2.0);
        Group::new().add(line(middle - dvec2(length / 2.0, 0.0), length).set("stroke", "#666")).add(
            text(format!("{length_uu} uu"), middle - dvec2(0.0, 6.0)).set("fill", "#666").set("text-anchor", "middle"),
        )
    }
}

fn text(content: impl Into<String>, at: DVec2) -> Text {
    Text::new(content).set("x", at.x).set("y", at.y)
}

fn line(from: DVec2, length: f64) -> Line {
    Line::new().set("x1", from.x).set("y1", from.y).set("x2", from.x + length).set("y2", from.y)
}
