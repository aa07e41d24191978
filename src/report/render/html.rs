//! Documents as one HTML file that needs nothing else.

use std::fmt::Write;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::text::tree_lines;
use super::{printable, svg};
use crate::prose::grouped;
use crate::report::figure::drawing::{Drawing, SHADE};
use crate::report::{Align, Block, Document, Grid, Table};

/// Fonts that have the IPA and place its accents.
pub const FONTS: &str = "'Charis SIL', Charis, 'Doulos SIL', 'Times New Roman', 'DejaVu Serif', serif";
/// The page may load nothing.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
/// A table with more rows than this can be filtered.
const FILTERED: usize = 25;
/// The most rows, and about the most cells, of such a table that the page starts with. A browser is slow to lay out more.
const ROWS: usize = 100;
const CELLS: usize = 1600;

pub fn render(document: &Document) -> String {
    let title = if document.title.is_empty() { "cbl report".into() } else { escaped(&document.title) };
    let mut out = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n\
         <style>\nbody {{ font-family: {FONTS}; }}\n{}</style>\n</head>\n<body>\n",
        include_str!("page.css")
    );
    if !document.title.is_empty() {
        let _ = writeln!(out, "<h1>{title}</h1>");
    }
    let sections = document.blocks.iter().filter_map(|block| match block {
        Block::Section(section) => Some(&section.title),
        _ => None,
    });
    if (3..=12).contains(&sections.clone().count()) {
        let mut links =
            sections.map(|title| format!("<a href=\"#{}\">{}</a>", anchor(title), escaped(title)));
        let _ = writeln!(out, "<nav>{}</nav>", links.join(" "));
    }
    let mut ids = FxHashSet::default();
    document.blocks.iter().for_each(|block| write_block(&mut out, block, 2, &mut ids));
    out + "<script>\n" + include_str!("page.js") + "</script>\n</body>\n</html>\n"
}

/// Text as it may stand in an element or a quoted attribute, of HTML or of SVG.
pub fn escaped(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&printable(text)).into_owned()
}

/// The id of the section with this title.
pub fn anchor(title: &str) -> String {
    let spelled = |c: char| match c {
        ' ' => "-".into(),
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ => format!("_{:x}_", c as u32),
    };
    title.chars().map(spelled).collect()
}

fn write_block(out: &mut String, block: &Block, level: usize, ids: &mut FxHashSet<String>) {
    // Of several parts with one title, links lead to the first.
    let mut id = |title: &str| {
        if ids.insert(title.into()) { format!(" id=\"{}\"", anchor(title)) } else { String::new() }
    };
    let _ = match block {
        Block::Text(text) => writeln!(out, "<p>{}</p>", escaped(text)),
        Block::Outcome { good, text } => {
            writeln!(out, "<p class=\"outcome {}\">{}</p>", if *good { "good" } else { "bad" }, escaped(text))
        }
        Block::List(items) => {
            writeln!(
                out,
                "<ul>{}</ul>",
                items.iter().map(|item| format!("<li>{}</li>", escaped(item))).join("\n")
            )
        }
        Block::Facts(facts) => {
            let fact = |(label, value): &(String, String)| {
                format!("<dt>{}</dt><dd>{}</dd>", escaped(label), escaped(value))
            };
            writeln!(out, "<dl>{}</dl>", facts.iter().map(fact).join("\n"))
        }
        Block::Tree(branches) => {
            writeln!(out, "<pre>{}</pre>", tree_lines(branches).iter().map(|line| escaped(line)).join("\n"))
        }
        Block::Table(table) => write_table(out, table),
        Block::Tableau(grid) => write_tableau(out, grid),
        Block::Graph(graph) => write_figure(out, &graph.drawing(), &graph.caption),
        Block::Plot(plot) => write_figure(out, &plot.drawing(), &plot.caption),
        Block::Section(Document { title, blocks }) => {
            let _ = writeln!(out, "<section{}><h{level}>{}</h{level}>", id(title), escaped(title));
            blocks.iter().for_each(|block| write_block(out, block, 6.min(level + 1), ids));
            writeln!(out, "</section>")
        }
        Block::Details(Document { title, blocks }) => {
            let _ = writeln!(out, "<details{}><summary>{}</summary>", id(title), escaped(title));
            blocks.iter().for_each(|block| write_block(out, block, 6.min(level + 1), ids));
            writeln!(out, "</details>")
        }
    };
}

fn write_figure(out: &mut String, drawing: &Drawing, caption: &str) -> std::fmt::Result {
    if drawing.items.is_empty() {
        return writeln!(out, "<p>{}</p>", escaped(caption));
    }
    let (picture, caption) = (svg::element(drawing, caption, true), escaped(caption));
    // A picture shrinks to fit the window for as long as it stays legible, and then scrolls.
    let least = (drawing.width * 0.7).round();
    writeln!(
        out,
        "<figure><div class=\"wide\" style=\"--least:{least}px\">{picture}</div><figcaption>{caption}</figcaption></figure>"
    )
}

fn write_table(out: &mut String, table: &Table) -> std::fmt::Result {
    let class = |align: Align| match align {
        Align::Left => "",
        Align::Centre => " class=\"c\"",
        Align::Right => " class=\"r\"",
    };
    let page = (CELLS / table.columns.len().max(1)).clamp(FILTERED, ROWS);
    let filtered = table.rows.len() > FILTERED;
    write!(out, "<div class=\"table\"><div class=\"wide\"><table class=\"plain\">\n<thead><tr>")?;
    for (head, align) in &table.columns {
        write!(out, "<th{}>{}</th>", class(*align), escaped(head))?;
    }
    writeln!(out, "</tr></thead>\n<tbody>")?;
    for row in table.rows.iter().take(page) {
        *out += "<tr>";
        for (cell, (_, align)) in row.iter().zip(&table.columns) {
            let long = if cell.chars().count() > 40 { " class=\"long\"" } else { class(*align) };
            write!(out, "<td{long}>{}</td>", escaped(cell))?;
        }
        *out += "</tr>\n";
    }
    *out += "</tbody></table></div>\n";
    if filtered {
        let (shown, all) = (grouped(table.rows.len().min(page)), grouped(table.rows.len()));
        writeln!(out, "<p class=\"count\">Showing {shown} of {all} rows.</p>")?;
        writeln!(out, "<script type=\"application/json\">{}</script>", rows_json(table, page))?;
    }
    writeln!(out, "</div>")
}

/// Every row, as positions among its column's distinct values, which keeps a large typology small.
fn rows_json(table: &Table, page: usize) -> String {
    let mut values = vec![IndexSet::<&str, FxBuildHasher>::default(); table.columns.len()];
    let mut rows = Vec::new();
    for row in &table.rows {
        let cells = row.iter().map(String::as_str).chain(std::iter::repeat(""));
        rows.push(values.iter_mut().zip(cells).map(|(seen, cell)| seen.insert_full(cell).0).collect_vec());
    }
    // With no `<`, nothing in it can end the element that holds it.
    serde_json::to_string(&(page, values, rows))
        .expect("strings and numbers are JSON")
        .replace('<', "\\u003c")
}

/// Rules and shading are on each cell, as a word processor keeps only those when the table is pasted.
fn write_tableau(out: &mut String, grid: &Grid) -> std::fmt::Result {
    let line = |c: usize| match c {
        0 => "3px double",
        _ if grid.is_solid(c) => "1px solid",
        _ => "1px dashed",
    };
    let sides = (0..grid.columns.len())
        .map(|c| format!("border:1px solid;border-left:{};border-right:{}", line(c), line(c + 1)))
        .collect_vec();
    let (marked, turned) = (grid.is_marked(), grid.turns_heads());
    *out += "<div class=\"wide\"><table class=\"tableau\" cellpadding=\"4\" style=\"border-collapse:collapse\">\n<thead><tr>";
    for (i, head) in grid.heads.iter().enumerate() {
        let span = if marked && i == 0 { " colspan=\"2\"" } else { "" };
        write!(
            out,
            "<th{span} align=\"left\" style=\"border:1px solid;border-bottom:3px double\">{}</th>",
            escaped(head)
        )?;
    }
    for ((name, _), sides) in grid.columns.iter().zip(&sides) {
        let name =
            if turned { format!("<span class=\"turned\">{}</span>", escaped(name)) } else { escaped(name) };
        write!(out, "<th style=\"{sides};border-bottom:3px double\">{name}</th>")?;
    }
    *out += "</tr></thead>\n<tbody>\n";
    for row in &grid.rows {
        *out += "<tr>";
        if marked {
            write!(
                out,
                "<td style=\"border:1px solid;border-right:none\">{}</td>",
                row.mark.map_or("", |mark| mark.sign())
            )?;
        }
        for (i, label) in row.labels.iter().enumerate() {
            let open = if marked && i == 0 { ";border-left:none" } else { "" };
            write!(out, "<td style=\"border:1px solid{open}\">{}</td>", escaped(label))?;
        }
        for (cell, sides) in row.cells.iter().zip(&sides) {
            let shade = if cell.shaded { format!(";background:#{SHADE:06x}") } else { String::new() };
            write!(out, "<td align=\"center\" style=\"{sides}{shade}\">{}</td>", escaped(&cell.text))?;
        }
        *out += "</tr>\n";
    }
    writeln!(out, "</tbody></table></div>")
}
