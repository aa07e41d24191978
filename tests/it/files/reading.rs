//! Each layout and each oddity of a text file gives the right table, or a message with the cause.

use cbl::formats::{DecimalMark, Layout, Options, parse};
use cbl::tableau::{Strategy, Table};
use itertools::Itertools;

use super::{assert_has, fixture, reading, refusal, table};

fn without_short_names(mut table: Table) -> Table {
    table.constraints.iter_mut().for_each(|constraint| constraint.short = None);
    table
}

/// The exact violations of one column's cells.
fn column(cells: &[&str], options: &Options) -> cbl::Result<Vec<String>> {
    let rows = cells.iter().enumerate().map(|(i, cell)| format!("in;out{i};{cell}")).join("\n");
    let table = parse("test", format!("input;output;C\n{rows}").into(), options)?.table;
    Ok(table.tableaux[0].violations.rows().map(|row| table.scales[0].text(row[0])).collect())
}

#[test]
fn an_otsoft_file_is_read_in_full() {
    let read = reading(fixture("codas.txt"));
    assert_eq!(read.summary(), "read test: 3 inputs, 10 candidates, 5 constraints");
    assert_eq!((read.layout, read.notes.len()), (Layout::OtSoft, 0));
    let constraints =
        read.table.constraints.iter().map(|c| (&*c.name, c.label(), c.faithfulness)).collect_vec();
    assert_eq!(
        constraints[..3],
        [("Onset", "Ons", false), ("NoCoda", "NoCoda", false), ("Max-IO", "Max", true)]
    );
    let last = &read.table.tableaux[2];
    assert_eq!((&*last.input, &last.outputs[3][..]), ("osad", "ʔo.sa.di"));
    assert_eq!(last.frequencies, [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(
        last.violations.rows().collect_vec(),
        [[1, 0, 1, 0, 0], [1, 1, 0, 0, 0], [1, 1, 0, 0, 1], [0, 0, 0, 2, 0]]
    );
}

#[test]
fn the_layouts_agree() {
    let otsoft = without_short_names(table(fixture("codas.txt")));
    for (name, layout) in [("codas.csv", Layout::OneHeader), ("blocks.csv", Layout::Blocks)] {
        let read = reading(fixture(name));
        assert_eq!((read.layout, &read.table), (layout, &otsoft));
    }
}

#[test]
fn files_as_people_save_them_give_the_clean_table() {
    for (name, separator) in
        [("codas.txt", "\t"), ("codas.csv", ","), ("blocks.csv", ","), ("chain.csv", ",")]
    {
        let text = fixture(name);
        let lines = |change: &dyn Fn(&str) -> String| text.lines().map(change).join("\n");
        let cells = |change: &dyn Fn(&str) -> String| {
            lines(&|line| line.split(separator).map(change).join(separator))
        };
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
        let variants: Vec<Vec<u8>> = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replacen('\n', "\r\n", 2),
            format!("\u{feff}{text}"),
            text.replace(separator, ";"),
            text.replace(separator, "\t"),
            format!("sep=;\n{}", text.replace(separator, ";")),
            cells(&|cell| format!("\"{cell}\"")),
            cells(&|cell| format!(" \"{cell}\"")),
            cells(&|cell| format!(" {cell}\u{a0}")),
            lines(&|line| line.trim_end_matches(separator).into()),
            lines(&|line| format!("{line}{}", separator.repeat(3))),
            lines(&|line| format!("{separator}{line}")),
            lines(&|line| format!("\n  \n{}\n{line}", separator.repeat(4))),
            format!("Codas in Upper Ruva\n\n{text}"),
            format!("Codas, first draft{}\n# saved in 2024\n{text}", separator.repeat(4)),
            format!("```\n{text}```\n"),
        ]
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect();
        for variant in variants {
            assert_eq!(table(variant.clone()), table(&*text), "{}", String::from_utf8_lossy(&variant));
        }
    }
}

#[test]
fn what_is_passed_over_is_noted() {
    let read = reading("A title\ninput,output,opt,A,Notes\nin,x,1,0,sure\nin,y,0,1,\nchecked twice\n");
    assert_eq!((read.table.width(), read.table.candidates()), (1, 2));
    let notes = read.notes.join("\n");
    ["1 row above the header", "column E (`Notes`)", "`checked twice`"]
        .iter()
        .for_each(|part| assert_has(&notes, part));
}

#[test]
fn ot_help_options_end_the_tableaux() {
    let read = reading(fixture("codas.txt") + "[end of tableaux]\n[minimal weight]\t1\n");
    assert_eq!(read.table, table(fixture("codas.txt")));
    assert_has(&read.notes[0], "2 rows with no candidate");
}

#[test]
fn otsoft_headers_may_vary() {
    let clean = table(fixture("codas.txt"));
    let text = fixture("codas.txt");
    assert_eq!(table(format!("Codas{text}")), clean);
    assert_eq!(table(text.replacen("\t\t", "Input\tCandidate\t", 1)), clean);
    assert_eq!(table(format!("\t\t\tMarkedness\t\tFaithfulness\n{text}")), clean);
    assert_eq!(table(format!("\t\t\t2\t2.5\t1\t1\t0\n{text}")), clean);
    let spot = table("\n\t\t\tA\tB\n[[a] b]\t(a b)\t\t1\t0\n\t(a)(b)\t\t0\t2");
    assert_eq!((&*spot.tableaux[0].input, spot.tableaux[0].winners().count()), ("[[a] b]", 0));
    let mirrored = table(text.lines().map(|line| line.split('\t').rev().join("\t")).join("\n"));
    assert_eq!(
        (&*mirrored.constraints[4].name, mirrored.tableaux[0].violations.row(1)),
        ("Onset", &[0, 0, 0, 1, 0][..])
    );
}

#[test]
fn latin_1_and_decomposed_accents_are_the_same_letters() {
    let composed = table("input,output,opt,A\ncafé,café,1,0\ncafé,cafè,0,1\n");
    assert_eq!(table(&b"input,output,opt,A\ncaf\xe9,caf\xe9,1,0\ncaf\xe9,caf\xe8,0,1\n"[..]), composed);
    assert_eq!(table("input,output,opt,A\ncafé,cafe\u{301},1,0\ncafe\u{301},cafè,0,1\n"), composed);
}

#[test]
fn a_quote_that_marks_stress_swallows_nothing() {
    let read = table("\t\t\tA\tB\npata\t\"pa.ta\t1\t\t1\n\tpa.\"ta\t\t1\n\t\"pa.\"ta\t\t1\t1\n");
    assert_eq!(read.tableaux[0].outputs, ["\"pa.ta", "pa.\"ta", "\"pa.\"ta"]);
}

#[test]
fn marks_are_counts_and_hands_are_winners() {
    assert_eq!(
        column(&["*", "**!", "*!* *", "2!", "✓", "", "３"], &Options::default()).unwrap(),
        ["1", "2", "3", "2", "0", "0", "3"]
    );
    for text in [
        "\t\t\tA\nin\tx\t\t*\n\t☞ y\t\t\n",
        "\t\t\tA\nin\tx\t\t*\n\ty\t☞\t\n",
        "input,,output,A\nin,,x,*\n,☞,y,\n",
        "input,output,opt,A\nin,x,FALSE,*\nin,y,TRUE,\n",
        ",in,A\n,x,*\n☞,y,\n",
        "in,,A\na.,x,*\nb.,☞ y,\n",
    ] {
        let read = &table(text).tableaux[0];
        assert_eq!(
            (&read.outputs[..], &read.frequencies[..]),
            (&["x".into(), "y".into()][..], &[0.0, 1.0][..]),
            "{text}"
        );
        assert_eq!(read.violations.rows().collect_vec(), [[1], [0]]);
    }
}

#[test]
fn odd_numbers_are_kept_exactly() {
    let cells =
        ["-2", "0,5", "1/3", "0.1000000000000000001", "0.1", "99999999999", "2e3", "−1.5", "1 250", "4.0"];
    let exact =
        ["-2", "0.5", "1/3", "0.1000000000000000001", "0.1", "99999999999", "2000", "-1.5", "1250", "4"];
    assert_eq!(column(&cells, &Options::default()).unwrap(), exact);
    let read = table("input,output,A\nin,x,0.1\nin,y,0.1000000000000000001\nin,z,0.10\n");
    assert_eq!([1, 2].map(|loser| read.tableaux[0].violations.erc(0, loser).marks(1)), ["W", "e"]);
}

#[test]
fn a_mark_that_could_be_decimal_or_thousands_must_be_named() {
    let with = |decimal| column(&["1,250", "1.250"], &Options { decimal, ..Options::default() });
    assert_has(&with(None).unwrap_err().to_string(), "row 2, column C: `1,250` could be a decimal");
    assert_eq!(with(Some(DecimalMark::Comma)).unwrap(), ["1.25", "1250"]);
    assert_eq!(with(Some(DecimalMark::Point)).unwrap(), ["1250", "1.25"]);
}

#[test]
fn a_label_that_returns_starts_another_tableau() {
    let read = table("input,output,A\npa,a,1\npa,b,0\n,c,0\nPa,a,0\npa,A,0\npa,a,1\n");
    let shape = read.tableaux.iter().map(|tableau| (&*tableau.input, tableau.outputs.concat())).collect_vec();
    assert_eq!(shape, [("pa", "abc".into()), ("Pa", "a".into()), ("pa", "Aa".into())]);
}

#[test]
fn words_and_hidden_structure_are_kept() {
    let read = table(
        "word,input,output,hidden,probability,A\nr1,ta,tá,(tá),0.5,0\nr1,ta,tá,tá,0.5,1\nr2,ta,ta,ta,0,1\n",
    );
    assert_eq!(
        read.tableaux.iter().map(|tableau| tableau.word.as_deref().unwrap()).collect_vec(),
        ["r1", "r2"]
    );
    let heard = read.tableaux[0].observed(false);
    assert_eq!((heard.len(), &heard[0].candidates[..], heard[0].frequency), (1, &[0, 1][..], 0.5));
    assert_eq!(read.tableaux[0].outputs, ["(tá)", "tá"]);
}

#[test]
fn classes_come_from_prefixes_then_usual_names() {
    let text =
        "input,output,F:Anchor,M:Max-Foot,Id(hi),IDStress,*Map(p),Depth,NoCoda,\"Agree(a,b)\"\nin,x,1\n";
    let faithful =
        |table: Table| table.constraints.into_iter().filter(|c| c.faithfulness).map(|c| c.name).join(" ");
    assert_eq!(faithful(table(text)), "Anchor Id(hi) IDStress *Map(p)");
    let options = Options { faithfulness: Some("agree(a,b), NoCoda".into()), ..Options::default() };
    assert_eq!(faithful(parse("test", text.into(), &options).unwrap().table), "NoCoda Agree(a,b)");
}

#[test]
fn erc_tables_may_have_any_labels_or_no_rows() {
    let marks = |text: &str| {
        let read = table(text);
        assert!(read.is_erc_table());
        (
            read.constraints.iter().map(|c| &c.name).join(""),
            read.ercs.iter().map(|row| row.erc.marks(read.width())).join(" "),
        )
    };
    for text in [
        "A,B,C\nw,l,\ne,W,L\n",
        ",A,B,C\n1,W,L,e\n2,,W,L\n",
        "input,winner,loser,A,B,C\nL,e,W,W,L,\nH,L,e,,W,L\n",
        "Form,Why,A,B,C,Remarks\npa,coda,W,L,,fine\nta,onset,,W,L,\n",
    ] {
        assert_eq!(marks(text), ("ABC".into(), "WLe eWL".into()), "{text}");
    }
    assert_eq!(marks("A title\nERC,E,L,W\n1,e,e,e\n2,W,L,e\n"), ("ELW".into(), "eee WLe".into()));
    assert_eq!(marks("ERC_Label,A,B\n"), ("AB".into(), String::new()));
    assert_eq!(marks("A title\nLabel,A,B\n"), ("AB".into(), String::new()));
}

#[test]
fn candidates_called_l_or_e_make_no_erc_table() {
    assert_eq!(reading("\t\t\tA\tB\nx\tL\t1\t\t1\n\te\n\tW\n").layout, Layout::OtSoft);
    assert_eq!(reading("input,output,A\nx,L,\nx,e,\nx,w,1\n").layout, Layout::OneHeader);
}

#[test]
fn a_praat_grammar_keeps_its_values_and_picks_its_winners() {
    let read = table(fixture("feet.OTGrammar"));
    let (grammar, tableau) = (read.grammar.as_ref().unwrap(), &read.tableaux[0]);
    assert_eq!(
        (grammar.strategy, grammar.values[0].disharmony, grammar.values[2].plasticity),
        (Strategy::OptimalityTheory, 108.5, 0.5)
    );
    assert_eq!((&read.a_priori[..], &tableau.frequencies[..]), (&[(0, 1)][..], &[1.0, 0.0, 0.0, 0.0][..]));
    assert_eq!((&*tableau.overt[2], &*tableau.outputs[2]), ("[ta tá ta]", "/ta (tá ta)/"));
    // The oldest version, undecorated, with a doubled quote, a comment, and values that tie.
    let old = table(
        "\"ooTextFile\"\n\"OTGrammar\" 2 \"A\" 1 1 \"B\"\"\" 1 1 ! 7 \"x\"\n0 1 \"in\" 3 \"p\" 2 0 \"q\" 0 1 \"q\" 1 0",
    );
    assert_eq!((&*old.constraints[1].name, &old.tableaux[0].frequencies[..]), ("B\"", &[0.0, 1.0, 1.0][..]));
    assert_eq!(old.tableaux[0].overt, ["p", "q", "q"]);
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let (codas, feet) = (fixture("codas.csv"), fixture("feet.OTGrammar"));
    for (text, message) in [
        (
            codas.replace("mi,0,0,0,1", "mi,0,0,0,one"),
            "test, row 7, column F: `one` is not a number or a run of asterisks (candidate `mi`, constraint `Max-IO`)",
        ),
        (codas.replace('\n', "\r\r").replace("lu,1", "lu,-1"), "row 3, column C: `-1` is not a frequency"),
        (
            codas.replace("lu,1,0,0,1,0,0", "lu,1,0,0,1,0,0,2"),
            "row 2, column I: `2` stands in a column that has no name",
        ),
        (codas.replace("lup,lup,", "lup,☞ lup,"), "`0` marks a loser, but a hand marks a winner"),
        (codas.replace("NoCoda", "Onset"), "row 1, column E: `Onset` also heads column D"),
        (codas.replace("output,", "shape,"), "has no `output` column"),
        (codas.replace("input,", "speaker,input,"), "`speaker` stands before the inputs"),
        (codas.clone() + "Total,,3,4,3,3,4,1", "row 12, column B: this row has no candidate"),
        (codas.replace(',', " "), "no tableaux or ERCs found"),
        (codas.lines().next().unwrap().into(), "no candidates below the header"),
        (fixture("blocks.csv").replace("emi,Dep-IO", "emi,Parse"), "row 5, column B: found `Parse`"),
        (
            fixture("chain.csv").replace("e,W,L", "x,W,L"),
            "row 3, column B: `x` is not W, L, e or a blank (constraint `A`)",
        ),
        ("ERC,A,B\nonly,WW,L\n".into(), "`WW` is not W, L, e"),
        (fixture("a-priori.txt"), "--a-priori"),
        (fixture("feet.PairDistribution"), "--winners"),
        ("word,form\nr1-s1,Ys-s\n".into(), "`cbl learn`"),
        (
            feet.replace("3 constraints", "2 constraints"),
            "line 6: the number of constraints is given as 2, but the file lists 3",
        ),
        (
            feet.replace("ta|\" 4", "ta|\" 3"),
            "candidates of `|ta ta ta|` is given as 3, but the file lists 4",
        ),
        (
            feet.replace("1 tableaus", "999999999999 tableaus"),
            "tableaux is given as 999999999999, but the file lists 1",
        ),
        (feet.replace("0 1 1\n", "0 1\n"), "line 18: expected 3 counts of violations, but found 2"),
        (feet.replace("   1 2", "   1 4"), "a constraint's number from 1 to 3"),
        ("ooBinaryFile\u{b}OTGrammar 2".into(), "binary Praat file"),
        ("\n \n".into(), "there is nothing in it"),
        ("\u{1}\0\0\u{2}".into(), "neither a workbook nor sound text"),
    ] {
        assert_has(&refusal(text), message);
    }
}

#[test]
fn limits_name_their_options() {
    let mut options = Options::default();
    options.limits.candidates.max = 3;
    let long = format!("input,output,A\n{}", "in,out,1\n".repeat(2000));
    for text in [fixture("codas.txt"), fixture("blocks.csv"), fixture("feet.OTGrammar"), long] {
        assert_has(&parse("test", text.into(), &options).unwrap_err().to_string(), "--max-candidates");
    }
    options.limits.constraints.max = 2;
    assert_has(
        &parse("test", fixture("chain.csv").into(), &options).unwrap_err().to_string(),
        "--max-constraints",
    );
}

#[test]
fn a_hand_or_an_arrow_marks_the_winner_wherever_textbooks_put_it() {
    let clean = table("input,output,opt,A,B\nin,x,0,1,0\nin,y,1,0,1\n");
    for text in [
        ",in,A,B\na.,x,*!,\n☞ b.,y,,*\n",
        ",in,A,B\na.,x,*!,\nb. ☞,y,,*\n",
        ",,in,A,B\na.,,x,*!,\nb.,☞,y,,*\n",
        "input,output,A,B\nin,x,*!,\n☞,y,,*\n",
        "input,output,A,B\nin,x,*!,\nin,→ y,,*\n",
        "input,output,A,B\nin,x,*!,\nin,-> y,,*\n",
        "input,output,Attested,A,B\nin,x,no,1,0\nin,y,yes,0,1\n",
    ] {
        assert_eq!(table(text), clean, "{text}");
    }
    assert_eq!(table("input,output,A\nin,in → x,1\n").tableaux[0].frequencies, [0.0]);
}

#[test]
fn the_scattered_rows_of_an_input_are_one_tableau() {
    let read = |rows: &[&str]| reading(format!("input,output,opt,A\n{}", rows.join("\n")));
    let sorted = read(&["pa,a,1,1", "ta,t,1,0", "pa,b,0,0", "ta,u,0,2"]);
    assert_eq!(sorted.table, read(&["pa,a,1,1", "pa,b,0,0", "ta,t,1,0", "ta,u,0,2"]).table);
    assert_eq!(sorted.notes, ["gathered the rows of 2 inputs that came back after another: pa, ta"]);
    let two_winners = read(&["pa,a,1,1", "ta,t,1,0", "pa,b,1,0"]);
    assert_eq!(two_winners.table.tableaux.len(), 3);
    assert_has(&two_winners.notes[0], "kept apart the tableaux of 1 input");
}

#[test]
fn a_sheet_for_harmonic_grammar_gives_the_plain_table() {
    let clean = table("input,output,opt,A,B\nin,x,0,2,0\nin,y,1,0,0.5\n");
    for text in [
        "input,output,opt,A,B\nin,x,0,-2,\nin,y,1,,-0.5\n",
        "input,output,opt,A,B\n,,,3,1\nin,x,0,2,\nin,y,1,,0.5\n",
        "input,output,opt,A,B,H\n,,,3,1,\nin,x,0,-2,,-6\nin,y,1,,-0.5,-0.5\n",
        "weights,,,3,1\ninput,output,opt,A,B,Harmony\nin,x,0,2,,6\nin,y,1,,0.5,0.5\n",
        "\t\t\t3\t1\n\t\t\tA\tB\tH\nin\tx\t0\t2\t\t6\n\ty\t1\t\t0.5\t0.5\n",
    ] {
        let read = reading(text);
        assert!(read.table == clean && !read.notes.is_empty(), "{text}{read:?}");
    }
    assert_eq!(table("input,output,A,H\nin,x,-1,1\n").tableaux[0].violations.row(0), [-1, 1]);
}

#[test]
fn a_name_that_a_comma_has_cut_is_refused() {
    assert_has(
        &refusal("input,output,Align(Ft,R),Max\nin,x,1,0\n"),
        "`Align(Ft` and `R)` seem to be one name",
    );
    assert_eq!(table("input,output,*C]w,*[C\nin,x,1,0\n").width(), 2);
}
