use oddsmith_tables::{Decimal, Hints};

use crate::{assert_says, book, game, hints, pays, shown, strips, strips_in};

#[test]
fn every_layout_of_strips_reads_the_same() {
    for text in [
        "A,K,Gold Bar\nK,A,A\nA,,K",
        "A,K,Gold Bar\nK,A,A\nA,-1,K\n-1,-1,-1\n",
        "line,R1,R2,R3\n0,A,K,Gold Bar\n1,K,A,A\n2,A,,K\n3,,,",
        "Stop, Reel 1, Reel 2, Reel 3\n1, a, k, gold  bar\n2, K, A, A\n3, A, , K\nTotal,3,2,3",
        "1,A,K,Gold Bar\n2,K,A,A\n3,A,,K",
        "1,2,3\nA,K,Gold Bar\nK,A,A\nA,,K\n3,2,3",
        "Reel 3,Reel 2,Notes,Reel 1\nGold Bar,K,new,A\nA,A,,K\nK,,,A",
        "Lanterns, version 2\n\nA,K,Gold Bar\n\nK,A,A\nA,,K\n,,\n",
        "Reel 1,A,K,A\nReel 2,K,A\nReel 3,Gold Bar,A,K",
    ] {
        assert_eq!(strips(text), "A,K,A / K,A / Gold Bar,A,K", "{text}");
    }
}

#[test]
fn zero_is_a_symbol_and_an_index_is_not() {
    for text in ["0,2,1\n1,0,0\n2,-1,2", "0,0,2,1\n1,1,0,0\n2,2.0,,2", "Stop,1,2,3\n1,0,2,1\n2,1,0,0\n3,2,,2"]
    {
        assert_eq!(strips_in(book(text), None, &hints("0|1|2")), "0,1,2 / 2,0 / 1,0,2", "{text}");
    }
    assert_says(strips_in(book("1,2,3\n3,1,1"), None, &hints("1|2|3")), "A1", "headings or the first stop");
    assert_eq!(strips_in(book("R1,R2,R1\nR2,R1,R1"), None, &hints("R1|R2")), "R1,R2 / R2,R1 / R1,R1");
}

#[test]
fn doubtful_strips_are_refused_at_the_cell() {
    for (text, cell, cause) in [
        ("A,K,A\nA,,A\nK,K,K", "B2", "gap"),
        ("A,,A\nK,K,K", "B1", "gap"),
        ("Q,,A\nK,K,K", "A1", "not one of"),
        ("Gold Baz,K,A\nK,K,K", "A1", "not one of the game's symbols"),
        ("Stop,R1,R2,R3\n0,A,A,A\n\n2,K,K,K", "A4", "1 comes next"),
        ("R1,R2,R3,R1,R2,R3\nA,A,A,K,K,K", "D1", "same reel"),
        ("R1,R2,R4\nA,A,A", "C1", "no reel between"),
        ("R1,R2,R3\nA,A,A\nR1,R2,R3\nK,K,K", "A3", "second table"),
        ("R1,R2,R3\nA,A,A,K", "D2", "no heading"),
        ("R1,R2,R3,Weight\nA,A,A,2", "D1", "weight column"),
        ("A,K\nK,A", "B1", "has 3 reels"),
        ("A,K,A\nK,\"A,A\n", "B2", "never closes"),
    ] {
        assert_says(strips(text), cell, cause);
    }
    assert_says(strips_in(book("Aa,AA,aa"), None, &hints("Aa|AA")), "C1", "may be any of");
    assert!(strips("Symbol,Reel 1,Reel 2,Reel 3\nA,1,2,3").contains("counts symbols"));
}

#[test]
fn strips_may_have_weights_or_be_a_range() {
    let table = book("R1,W1,R2,W2,R3,W3\nA,1,K,2,A,3\nK,4,,,K,0").unwrap().strips(None, &game()).unwrap();
    assert_eq!(table.value.weights, Some(vec![vec![1, 4], vec![2], vec![3, 0]]));
    assert_eq!(strips_in(book("R1,R2,R3,R1,R2,R3\nA,A,A,K,K,K"), Some("D1:F9"), &game()), "K / K / K");
}

#[test]
fn with_no_list_of_symbols_new_names_are_taken_and_errors_are_not() {
    let open = Hints::default();
    assert_eq!(strips_in(book("My game\n0,A,K\n1,k,A\n2,A,"), None, &open), "A,K,A / K,A");
    assert_says(strips_in(book("Left,Right\nA,K\nK,A"), None, &open), "A1", "headings or the first stop");
    assert_says(strips_in(book("R1,R2\nA,#REF!"), None, &open), "B2", "spreadsheet error");
    for name in ["K\u{202e}Q", "K\u{fffb}Q"] {
        assert_says(strips_in(book(format!("R1,R2\nA,{name}")), None, &open), "B2", "control character");
    }
}

#[test]
fn every_layout_of_a_paytable_reads_the_same() {
    for text in [
        "Code,Symbol,X1,X2,X3,X4,X5\n1,A,0,0.0,7.5,200,\"10,000\"\n2,K,n/a,-,,50,1500",
        "Symbol,5,4,3,2\nA,10000,200,7.5,\nK,1.5E3,50.0,,\nTotal,11500,250,7.5,",
        "Pays\n\n;3 of a kind;4 of a kind;5 of a kind\na;7,5;200;10.000\nk;;50;1 500\n* left to right",
        "Symbol\t3x\t4x\t5x\tNotes\nA\t7.5\t200\t10,000\ttop\nK\t\t50\t1,500\t",
        "Symbol,Count,Pay\nA,3,7.5\n,4,200\n,5,10000\nK,5,1500\nK,4,50",
        "Count,A,K\n3,7.5,\n4,200,50\n5,10000,1500",
    ] {
        assert_eq!(pays(text), "A 3=7.5 4=200 5=10000 / K 4=50 5=1500", "{text}");
    }
    assert_eq!(pays("Symbol,12 or more,8–9,10 to 11\nA,50,10,25"), "A 8-9=10 10-11=25 12+=50");
}

#[test]
fn a_symbol_named_like_a_row_of_totals_keeps_its_pays() {
    let text = "Symbol,3,4\nDim Sum,5,10\nCount,4,8\nTotal Eclipse,2,3\nGrand total,11,21";
    let table = book(text).unwrap().paytable(None, &Hints::default()).unwrap();
    let symbols: Vec<&str> = table.value.iter().map(|row| row.symbol.as_str()).collect();
    assert_eq!(symbols, ["Dim Sum", "Count", "Total Eclipse"]);
    assert_says(pays(text), "A2", "not one of the game's symbols");
}

#[test]
fn doubtful_pays_are_refused_at_the_cell() {
    for (text, cell, cause) in [
        ("Symbol;3;4\nA;5;1.500", "C2", "may be 1500 or 1.5"),
        ("Symbol;3;4\nA;2.5;7,5", "C2", "different decimal marks"),
        ("Symbol,3,4\nA,7,5,20", "D2", "under no count"),
        ("Symbol,,4,5\nA,7,5,20", "B2", "under no count"),
        ("Symbol,3,4,Notes\nA,7,5,20,\nK,1,2,", "D2", "under no count"),
        ("Symbol,3,4,5\nA,50,1,000", "D2", "split at its comma"),
        ("Symbol,3,4,05-Jun\nA,5,10,20", "D1", "not a count"),
        ("Symbol,3,4\nA,5,#N/A", "C2", "not a number"),
        ("Symbol,3,4\nA,-5,10", "B2", "not a number"),
        ("Symbol,3,4\nA,0.3333333333,10", "B2", "six decimal places"),
        ("Symbol,3,3+\nA,5,10", "C2", "already"),
        ("Symbol,3,4\nA,5,10\na,6,12", "B3", "already"),
        ("Symbol,3,4\nA,5,10\n,6,12", "A3", "no symbol"),
        ("A,3,4\nK,5,10", "A1", "headings"),
    ] {
        assert_says(pays(text), cell, cause);
    }
}

#[test]
fn counts_are_checked_against_their_totals() {
    let counts = |text: &str| {
        shown(book(text).unwrap().counts(None, &game()), |rows| {
            rows.iter().map(|row| format!("{} {:?}", row.symbol, row.counts)).collect()
        })
    };
    for end in ["", ",5,4,3", "Total,5,4,3"] {
        assert_eq!(
            counts(&format!("symbol,reel1,reel2,reel3\nA,2,,1\nk,3,4,2\n{end}")),
            "A [2, 0, 1] / K [3, 4, 2]"
        );
    }
    assert_says(counts("symbol,reel1,reel2,reel3\nA,2,1,1\n,2,4,1"), "C3", "not the total");
    assert_says(counts("symbol,reel1,reel2,reel3\nA,2,1.5,1"), "C2", "whole number");
}

#[test]
fn paylines_count_from_zero_or_one_and_say_when_that_is_unclear() {
    let lines = |text: &str, hints: &Hints| {
        shown(book(text).unwrap().lines(None, hints), |lines| {
            lines.iter().map(|line| format!("{line:?}")).collect()
        })
    };
    for text in [
        "1,1,1\n0,1,2",
        "2,2,2\n1,2,3",
        "Line,R1,R2,R3\n1,2,2,2\n2,1,2,3",
        "1,1,1,1\n2,0,1,2",
        "Line 1,1,1,1\nLine 2,0,1,2",
    ] {
        assert_eq!(lines(text, &game()), "[1, 1, 1] / [0, 1, 2]", "{text}");
    }
    assert_says(lines("1,1,1\n2,2,2", &game()), "A1", "from 0 or from 1");
    assert_says(lines("0,1,1\n2,3,2", &game()), "B2", "the 0 in A1");
    assert_says(lines("0,1,1\n2,7,2", &game()), "B2", "no row 7");
    assert_says(lines("0,1,1\n2,,2", &game()), "B2", "not a row number");
    let mut told = game();
    told.top_row = Some(1);
    assert_eq!(lines("1,1,1\n2,2,2", &told), "[0, 0, 0] / [1, 1, 1]");
}

#[test]
fn decimals_are_held_exactly() {
    let amounts = ["7.5", "0.2", "1e3"].map(|text| Decimal::parse(text).unwrap());

    assert_eq!(amounts.map(|amount| amount.times(10)), [Some(75), Some(2), Some(10_000)]);
    assert_eq!(amounts[0].times(3), None);
}
