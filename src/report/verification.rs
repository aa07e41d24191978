//! The table of claims by engine, and any objections.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{Align, Block, Detail, Document, Report, Table};
use crate::certificate::Certificate;
use crate::prose::{count, grouped};
use crate::solvers::Verdict;
use crate::verify::{ClaimKind, Engine, Tally, Verification};

const ENGINES: [(Engine, &str); 3] = [(Engine::Checker, "checker"), (Engine::Smt, "z3"), (Engine::Lp, "LP")];

/// What any verified report ends with: the table, the objections and the outcome.
pub fn blocks(verification: &Verification) -> Vec<Block> {
    let mut table = Table::default().columns(Align::Left, ["claims"]).columns(Align::Right, ["count"]);
    table = table.columns(Align::Right, ENGINES.map(|(_, name)| name));
    for (kind, name) in ClaimKind::ALL.into_iter().filter(|(kind, _)| verification.claims(*kind) > 0) {
        let cells =
            ENGINES.map(|(engine, _)| verification.tally(engine, Some(kind)).map_or("not run".into(), cell));
        table.row([name.into(), grouped(verification.claims(kind))].into_iter().chain(cells));
    }
    let mut blocks = vec![Block::Table(table)];
    let objections = objections(verification);
    if !objections.is_empty() {
        blocks.push(Block::shortened(objections.into_iter()));
    }
    blocks.push(outcome(verification));
    blocks
}

/// Each engine's verdict on one claim.
pub fn verdicts(verification: &Verification, claim: usize) -> String {
    let verdict = |(engine, name): (Engine, &str)| match verification.verdicts(engine).map(|all| all[claim]) {
        Some(Verdict::Confirmed) => format!("{name} ✓ confirmed"),
        Some(Verdict::Disagreed) => format!("{name} ✗ DISAGREED"),
        Some(Verdict::Undecided) => format!("{name} undecided"),
        Some(Verdict::NotApplicable) => format!("{name} n/a"),
        None => format!("{name} not run"),
    };
    format!("Claim {claim}: {}.", ENGINES.map(verdict).join(", "))
}

/// The keys that any verified report has.
pub fn json(verification: &Verification) -> Map<String, Value> {
    let claims: Map<_, _> =
        ClaimKind::ALL.iter().map(|&(kind, name)| (name.into(), verification.claims(kind).into())).collect();
    let tally = |engine| verification.tally(engine, None);
    Map::from_iter([
        ("confirmed".into(), verification.confirmed(false).into()),
        ("claims".into(), claims.into()),
        (
            "engines".into(),
            json!({"checker": tally(Engine::Checker), "smt": tally(Engine::Smt), "lp": tally(Engine::Lp)}),
        ),
        ("objections".into(), objections(verification).into()),
    ])
}

fn cell(tally: Tally) -> String {
    let others =
        [(tally.disagreed, "DISAGREED"), (tally.undecided, "undecided"), (tally.not_applicable, "n/a")];
    let others = others.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{} {what}", grouped(n)));
    std::iter::once(format!("{} ✓", grouped(tally.checked))).chain(others).join(", ")
}

fn objections(verification: &Verification) -> Vec<String> {
    let Certificate { claims, ercs, .. } = &verification.certificate;
    let by_solvers =
        verification.objections().into_iter().filter(|(_, engine, _)| *engine != Engine::Checker);
    let by_solvers = by_solvers.map(|(i, engine, verdict)| {
        let (claim, solver) = (&claims[i], if engine == Engine::Smt { "z3" } else { "the LP" });
        let act = if verdict == Verdict::Disagreed { "refutes" } else { "cannot decide" };
        let rows = claim.statement.rows();
        let rows = match rows.len() {
            0..=40 => format!("{{{}}}", rows.iter().filter_map(|&row| ercs.get(row)).join(" ")),
            n => count(n, "row"),
        };
        format!("{solver} {act} claim {i} ({}; {}) about {rows}", claim.statement.kind(), claim.place)
    });
    verification.faults.iter().map(|fault| format!("the checker rejects {fault}")).chain(by_solvers).collect()
}

fn outcome(verification: &Verification) -> Block {
    if !verification.confirmed(false) {
        return Block::Outcome { good: false, text: "NOT CONFIRMED: an engine objects.".into() };
    }
    let claims = count(verification.certificate.claims.len(), "claim");
    let undecided = verification.tally(Engine::Lp, None).map_or(0, |tally| tally.undecided);
    let mut text = match (verification.verdicts(Engine::Smt), undecided) {
        (Some(_), 0) => format!("Confirmed: {claims}, each by every engine that applies."),
        (Some(_), _) => format!("Confirmed: {claims}, each by the checker and z3."),
        (None, _) => {
            format!("Confirmed by the checker: {claims}. SMT did not run, as this cbl was built without z3.")
        }
    };
    if undecided > 0 {
        text += &format!(" The LP could not decide {}.", grouped(undecided));
    }
    Block::Outcome { good: true, text }
}

impl Report for Verification {
    fn document(&self, _: Detail) -> Document {
        Document { title: "A saved certificate, judged again".into(), blocks: blocks(self) }
    }

    fn json(&self) -> Value {
        let mut keys = Map::from_iter([("constraints".into(), self.certificate.constraints.clone().into())]);
        keys.extend(json(self));
        keys.into()
    }
}
