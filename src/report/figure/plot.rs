//! A dot plot as a drawing.

use itertools::Itertools;

use super::Plot;
use super::drawing::{BLACK, Drawing, GREY, Item, Pen, SHADE, text_width};
use crate::prose::grouped;
use crate::report::Align;

const ROW: f64 = 26.0;
const AXIS: f64 = 420.0;

impl Plot {
    pub(in crate::report) fn drawing(&self) -> Drawing {
        let numbers = self
            .rows
            .iter()
            .flat_map(|row| row.spread.into_iter().flat_map(|(low, high)| [low, high]).chain([row.value]));
        let (low, high) =
            numbers.filter(|number| number.is_finite()).minmax().into_option().unwrap_or((0.0, 1.0));
        let logarithmic = self.logarithmic && low > 0.0;
        let ticks = if logarithmic { powers(low, high) } else { steps(low.min(0.0), high.max(0.0)) };
        let scale = |value: f64| if logarithmic { value.log10() } else { value };
        let (first, last) = (scale(ticks[0]), scale(ticks[ticks.len() - 1]));
        let widest =
            |texts: &mut dyn Iterator<Item = &String>| texts.map(|text| text_width(text)).fold(0.0, f64::max);
        let left = widest(&mut self.rows.iter().map(|row| &row.label)) + 24.0;
        let x = |value: f64| left + (scale(value) - first) / (last - first) * AXIS;
        let bottom = self.rows.len() as f64 * ROW + 4.0;

        let mut items = Vec::new();
        for &tick in &ticks {
            items.push(Item::Line {
                points: vec![(x(tick), 4.0), (x(tick), bottom)],
                pen: Pen::thin(SHADE, false),
            });
            items.push(Item::text((x(tick), bottom + 13.0), number(tick), Align::Centre));
        }
        items.push(Item::Line {
            points: vec![(left, bottom), (left + AXIS, bottom)],
            pen: Pen::thin(BLACK, false),
        });
        let axis = format!("{}{}", self.axis, if logarithmic { " (log scale)" } else { "" });
        items.push(Item::text((left + AXIS / 2.0, bottom + 34.0), axis, Align::Centre));
        for (i, row) in self.rows.iter().enumerate() {
            let y = (i as f64 + 0.5) * ROW + 4.0;
            items.push(Item::text((left - 14.0, y), &row.label, Align::Right));
            items.push(Item::text((left + AXIS + 14.0, y), &row.note, Align::Left));
            if let Some((low, high)) = row.spread.filter(|(low, high)| low.is_finite() && high.is_finite()) {
                let (low, high) = (x(low), x(high));
                let points = vec![
                    (low, y - 4.0),
                    (low, y + 4.0),
                    (low, y),
                    (high, y),
                    (high, y - 4.0),
                    (high, y + 4.0),
                ];
                items.push(Item::Line { points, pen: Pen { ink: GREY, width: 1.6, dashed: false } });
            }
            if row.value.is_finite() {
                let at = (x(row.value) - 4.5, y - 4.5);
                items.push(Item::Frame { at, size: (9.0, 9.0), radius: 4.5, fill: BLACK, pen: None });
            }
        }
        let right = widest(&mut self.rows.iter().map(|row| &row.note)).max(24.0) + 20.0;
        Drawing { width: left + AXIS + right, height: bottom + 48.0, items }
    }
}

/// Round numbers at even steps that cover a range.
fn steps(low: f64, high: f64) -> Vec<f64> {
    let high = if high > low { high } else { low + 1.0 };
    let unit = 10f64.powf(((high - low) / 5.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().find(|step| (high - low) / (step * unit) <= 5.0).unwrap_or(10.0) * unit;
    ((low / step).floor() as i32..=(high / step).ceil() as i32).map(|i| f64::from(i) * step).collect()
}

/// Powers of ten that cover a range.
fn powers(low: f64, high: f64) -> Vec<f64> {
    let first = low.log10().floor() as i32;
    let span = (high.log10().ceil() as i32 - first).max(1);
    let step = (span + 5) / 6;
    (0..=(span + step - 1) / step).map(|i| 10f64.powi(first + i * step)).collect()
}

fn number(tick: f64) -> String {
    match tick {
        1e7.. => format!("{:e}", tick as f32),
        1e3.. => grouped(tick.round()),
        _ => (tick as f32).to_string(),
    }
}
