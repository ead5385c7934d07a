//! A bar chart in SVG.

const COLORS: [&str; 4] = ["#1b7f8c", "#c8552b", "#8a8f98", "#d9a521"];
const LEFT: f64 = 150.0;
const WIDTH: f64 = 480.0;
const BAR: f64 = 14.0;

/// One group of bars for each row, with a bar for each of up to four series.
pub fn bars(title: &str, series: &[&str], rows: &[(String, Vec<f64>)]) -> String {
    let text = |x: f64, y: f64, anchor: &str, words: &str| {
        format!(
            "<text x='{x:.0}' y='{y:.0}' text-anchor='{anchor}'>{}</text>\n",
            words.replace('&', "&amp;").replace('<', "&lt;")
        )
    };
    let bar = |x: f64, y: f64, width: f64, color: &str| {
        format!("<rect x='{x:.0}' y='{y:.0}' width='{width:.1}' height='{}' fill='{color}'/>\n", BAR - 2.0)
    };
    let largest = rows.iter().flat_map(|(_, values)| values).fold(0.0, |largest, &value| value.max(largest));
    let (mut body, mut y) = (text(LEFT, 20.0, "start", title), 60.0);
    for ((name, color), x) in series.iter().zip(COLORS).zip((0..4).map(|index| LEFT + 100.0 * f64::from(index))) {
        body += &(bar(x, 32.0, BAR, color) + &text(x + BAR + 5.0, 43.0, "start", name));
    }
    for (name, values) in rows {
        body += &text(LEFT - 8.0, y + BAR * values.len() as f64 / 2.0 + 3.0, "end", name);
        for (value, color) in values.iter().zip(COLORS) {
            let width = WIDTH * value / largest;
            body +=
                &(bar(LEFT, y, width, color) + &text(LEFT + width + 5.0, y + 11.0, "start", &format!("{value:.2}")));
            y += BAR;
        }
        y += BAR;
    }
    let open = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='700' height='{y}' font-family='sans-serif' font-size='13'>"
    );
    format!("{open}\n<rect width='100%' height='100%' fill='white'/>\n{body}</svg>\n")
}
