//! Hasse diagrams, trees and graphs: that they say what is so, and that nothing in them collides.

use cbl::erc::{ConstraintSet, Erc};
use cbl::ranking::{Hasse, entails};
use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use crate::common::{Scratch, cbl, sample};

/// Sparse rows that one ranking satisfies.
fn grammar(random: &mut rand_pcg::Pcg32, width: usize) -> Vec<Erc> {
    let rows = random.random_range(1..width);
    let row = |_| {
        let top = random.random_range(0..width - 1);
        let l = ConstraintSet::from_fn(width, |c| c > top && random.random_bool(0.35));
        Erc::new(ConstraintSet::from_fn(width, |c| c == top || random.random_bool(0.08)), l)
    };
    (0..rows).map(row).collect()
}

#[test]
fn a_diagram_allows_exactly_the_rankings_of_its_grammar() {
    let (mut random, mut shared, mut disjunctions) = (rand_pcg::Pcg32::seed_from_u64(2), 0, 0);
    for width in (3..24).cycle().take(400) {
        let rows = grammar(&mut random, width);
        let hasse = Hasse::of(width, &rows).unwrap();
        let members = |nodes: &[usize]| {
            nodes.iter().flat_map(|&node| hasse.nodes[node].iter()).collect::<ConstraintSet>()
        };
        let firm = hasse.firm.iter().flat_map(|&(above, below)| {
            hasse.nodes[above].iter().map(|c| Erc::new(ConstraintSet::of(c), members(&[below]))).collect_vec()
        });
        let drawn = firm
            .chain(hasse.disjunctions.iter().map(|(w, l)| Erc::new(members(w), members(l))))
            .collect_vec();
        assert!(drawn.iter().all(|row| entails(width, &rows, row)), "says too much of {rows:?}");
        assert!(rows.iter().all(|row| entails(width, &drawn, row)), "says too little of {rows:?}");
        shared += usize::from(hasse.nodes.iter().any(|node| node.len() > 1));
        disjunctions += usize::from(!hasse.disjunctions.is_empty());
    }
    assert!(shared > 20 && disjunctions > 100, "{shared} {disjunctions}");
}

#[test]
fn a_disjunction_is_one_junction_and_no_firm_edge() {
    let file = Scratch::new("csv", "ERC,A,B,C\nfirst,W,W,L\n");
    let dot = cbl(&["basis", file.path(), "--format", "dot"]).out;
    let edges = dot.lines().filter(|line| line.contains("->")).map(str::trim).collect_vec();
    assert_eq!(edges, ["n0 -> n3 [style=dashed];", "n1 -> n3 [style=dashed];", "n3 -> n2;"]);
    assert!(dot.contains("n3 [label=\"or\""), "{dot}");
}

#[test]
fn the_tree_has_each_hypothesis_and_dashes_the_dead() {
    let dot = cbl(&["learn", "dataset15", "--format", "dot"]).out;
    assert_eq!((dot.matches("✓ complete").count(), dot.matches("✗ rejected: ").count()), (3, 4));
    assert_eq!((dot.matches(" -> ").count(), dot.matches("[style=dashed]").count()), (10, 4));
}

#[test]
fn the_audit_graph_joins_equals_and_points_to_supersets() {
    let dot = cbl(&["audit", "--no-verify", "--format", "dot"]).out;
    let node = |label: &str| {
        dot.lines()
            .find(|line| line.contains(&format!("[label=\"{label}\"")))
            .unwrap()
            .trim()
            .split(' ')
            .next()
            .unwrap()
    };
    assert_eq!(dot.lines().filter(|line| line.contains(" = L")).count(), 9);
    let has = |from, to| dot.contains(&format!("  {} -> {};", node(from), node(to)));
    assert!(has("L1", "L2") && has("L2", "L4") && !has("L1", "L4") && !has("L2", "L1"));
}

/// The numbers in an attribute of an SVG element.
fn numbers(element: &str, attribute: &str) -> Vec<f64> {
    let value = element.split(&format!(" {attribute}=\"")).nth(1).unwrap().split('"').next().unwrap();
    value.split([' ', ',', 'M', 'C']).filter_map(|number| number.parse().ok()).collect()
}

/// No box leaves the picture or overlaps another, and no edge runs through one.
fn assert_tidy(svg: &str) {
    let elements = |tag| svg.split('<').filter(move |element: &&str| element.starts_with(tag));
    let size = numbers(elements("svg ").next().unwrap(), "viewBox");
    let boxes = elements("rect x")
        .map(|rect| ["x", "y", "width", "height", "rx"].map(|name| numbers(rect, name)[0]))
        .collect_vec();
    assert!(!boxes.is_empty());
    assert!(
        boxes.iter().all(|[x, y, w, h, _]| *x >= 0.0 && *y >= 0.0 && x + w <= size[2] && y + h <= size[3])
    );
    for (i, a) in boxes.iter().enumerate() {
        for b in &boxes[..i] {
            assert!(
                !(0..2).all(|axis| a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]),
                "{a:?} overlaps {b:?}"
            );
        }
    }
    for path in elements("path ").map(|path| numbers(path, "d")) {
        for (curve, t) in path.windows(8).step_by(6).cartesian_product((1..10).map(|t| f64::from(t) / 10.0)) {
            let shares = [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
            let at = [0, 1].map(|axis| (0..4).map(|i| shares[i] * curve[2 * i + axis]).sum::<f64>());
            // A round corner is no part of its box.
            let within = |b: &&[f64; 5]| {
                (0..2).all(|axis| {
                    (at[axis] - b[axis] - b[axis + 2] / 2.0).abs() < b[axis + 2] / 2.0 - 0.3 * b[4] - 0.2
                })
            };
            assert_eq!(boxes.iter().find(within), None, "an edge passes {at:?}");
        }
    }
}

#[test]
fn nothing_collides_in_random_diagrams() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(3);
    for width in 6..22 {
        let names = (0..width).map(|c| format!("{}{c}", "Con".repeat(1 + c % 4))).join(",");
        let rows = grammar(&mut random, width)
            .iter()
            .map(|row| format!("row,{}\n", row.marks(width).chars().join(",")))
            .join("");
        let file = Scratch::new("csv", format!("ERC,{names}\n{rows}"));
        assert_tidy(&cbl(&["basis", file.path(), "--format", "svg"]).out);
    }
}

#[test]
fn nothing_collides_in_real_diagrams() {
    assert_tidy(&cbl(&["learn", "dataset15", "--format", "svg"]).out);
    assert_tidy(&cbl(&["audit", "--no-verify", "--format", "svg"]).out);
    for path in ["otsoft/hayes_ilokano.txt", "otsoft/vesik_nest_full.txt"].into_iter().filter_map(sample) {
        assert_tidy(&cbl(&["rank", path.to_str().unwrap(), "--format", "svg"]).out);
    }
}

#[cfg(unix)]
#[test]
fn the_pictures_in_the_docs_are_current() {
    let folder = tempfile::tempdir().unwrap();
    let mut figures = std::process::Command::new("sh");
    figures.arg("scripts/figures").arg(folder.path()).env("CBL", env!("CARGO_BIN_EXE_cbl"));
    assert_eq!(crate::common::run(&mut figures).code, 0);
    for name in ["tableau.svg", "hasse.svg", "tree.svg"] {
        let kept = std::fs::read(format!("{}/docs/images/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(kept == std::fs::read(folder.path().join(name)).unwrap(), "run scripts/figures for {name}");
    }
}
