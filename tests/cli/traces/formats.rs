//! Ways of printing boards that the generator does not cover, one small input each.

use puzzlereel::puzzles::Answer;
use puzzlereel::trace::boards::{Hints, Purpose, Report};

use super::{list_boards, read_boards};

/// Checks `(name, input, expected)` cases. In `input`, `/` ends a line. In `expected`, `/` ends a row
/// and ` ; ` a board; cells are separated by commas if there are any, and else are characters.
fn check_cases(cases: &[(&str, &str, &str)]) {
    let split_row = |row: &str, has_commas: bool| -> Vec<String> {
        let cells: Vec<&str> = if has_commas {
            row.split(',').collect()
        } else {
            row.split_inclusive(|_| true).collect()
        };
        cells.iter().map(|cell| cell.trim().into()).collect()
    };
    let check_case = |&(name, input, expected): &(&str, &str, &str)| {
        let split_board = |board: &str| {
            board.split('/').map(|row| split_row(row, expected.contains(','))).collect()
        };
        let actual = read_boards(format!("{}\n", input.replace('/', "\n")));
        (actual != Ok(expected.split(" ; ").map(split_board).collect()))
            .then(|| format!("{name}: {actual:?}"))
    };
    let failures: Vec<String> = cases.iter().filter_map(check_case).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn blank_cells_are_recovered() {
    check_cases(&[
        (
            "trimmed",
            " 1  2  3/ 4    11// 1  2  3/ 4 11// 1  2/ 4 11  3",
            "1,2,3/4,,11 ; 1,2,3/4,11, ; 1,2,/4,11,3",
        ),
        (
            "first cell",
            "  1 2/3 4 5/6 7 8//1   2/3 4 5/6 7 8//1 2  /3 4 5/6 7 8",
            " 12/345/678 ; 1 2/345/678 ; 12 /345/678",
        ),
        (
            "no frame",
            " X |   |   /---+---+---/   |   |   // X | O |   /---+---+---/   |   |   ",
            "X  /    ; XO /   ",
        ),
        (
            "box drawing",
            "┌─┬─┐/│1│2│/├─┼─┤/│ │3│/└─┴─┘/┌─┬─┐/│1│2│/├─┼─┤/│3│ │/└─┴─┘",
            "12/ 3 ; 12/3 ",
        ),
        ("bracketed cells", "[ ][X][ ]/[ ][ ][ ]//[ ][X][ ]/[O][ ][ ]", " X /    ;  X /O  "),
        ("bracketed blanks", "[ ] X [ ]/[ ][ ][ ]//[ ] X [ ]/ O [ ][ ]", " X /    ;  X /O  "),
        ("underscores", "|_|Q|_|/|_|_|_|//|_|Q|_|/|Q|_|_|", "_Q_/___ ; _Q_/Q__"),
        ("spreadsheet", "A,,B/,,C//,A,B/,,C", "A B/  C ;  AB/  C"),
        ("Java", "[X,  ,  ]/[ ,  ,  ]//[X,  ,  ]/[ , O,  ]", "X  /    ; X  / O "),
        ("unset C cells", "|X|\0|\0|/|\0|\0|\0|//|X|\0|\0|/|\0|O|\0|", "X  /    ; X  / O "),
        (
            "spaced Life",
            "Gen 1/    *   /  * *   /*     * /Gen 2/  * *   /        /  *   * ",
            "  * / ** /*  * ;  ** /    / * *",
        ),
        (
            "Life in spaces",
            "Gen 1/     / ### /     /Gen 2/  #  /  #  /  #  /Gen 3/     / ### /     ",
            "     / ### /      ;   #  /  #  /  #   ;      / ### /     ",
        ),
        (
            "digits in spaces",
            "+------+/|      |/|  00  |/| 00   |/+------+/Next/+------+/|      |/| 000  |/| 0    |/+------+",
            "      /  00  / 00    ;       / 000  / 0    ",
        ),
        (
            "padded frame",
            "|       |/|   R   |/| Y R   |//|   Y   |/|   R   |/| Y R   |",
            "   / R /YR  ;  Y / R /YR ",
        ),
        (
            "wide emoji",
            "[ 🌳    🌳 🔥 ]/[    🌳       ]/[ 🌳       🌳 ]//[ 🌳    🔥    ]/[    🌳       ]/[       🌳 🌳 ]",
            "🌳 🌳🔥/ 🌳  /🌳  🌳 ; 🌳 🔥 / 🌳  /  🌳🌳",
        ),
        (
            "spacers",
            "| ( ) | | (R) | | ( ) |/| ( ) | | ( ) | | ( ) |//| ( ) | | (R) | | ( ) |/| (Y) | | ( ) | | ( ) |",
            " R /    ;  R /Y  ",
        ),
        (
            "half blocks",
            "Gen 1/ ▀▄ /▀▀▀ /Gen 2/▄ ▄ / █▀ ",
            " █  /  █ /███ /     ;     /█ █ / ██ / █  ",
        ),
        (
            "cross",
            "    o o o/o o o o o o o/o o o . o o o/    o o o//    o o o/o o o o o o o/o . . o o o o/    o o o",
            "  ooo  /ooooooo/ooo.ooo/  ooo   ;   ooo  /ooooooo/o..oooo/  ooo  ",
        ),
        (
            "two digits fill the field",
            " 1 2 3 4/ 5 6 7 8/ 9101112/131415 0// 1 2 3 4/ 5 6 7 8/ 9101112/1314 015",
            "1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0 ; 1,2,3,4/5,6,7,8/9,10,11,12/13,14,0,15",
        ),
    ]);
}

#[test]
fn frames_coordinates_and_marks_are_no_cells() {
    check_cases(&[
        (
            "tall cells",
            "+---+---+/|   |   |/| 2 |   |/|   |   |/+---+---+/|   |   |/|   | 4 |/|   |   |/+---+---+//+---+---+/|   |   |/|   | 2 |/|   |   |/+---+---+/|   |   |/|   | 4 |/|   |   |/+---+---+",
            "2 / 4 ;  2/ 4",
        ),
        (
            "underscore rules",
            "   |   |   / X |   | O /___|___|___/   |   |   /   | X |   /   |   |   //   |   |   / X | O | O /___|___|___/   |   |   /   | X |   /   |   |   ",
            "X O/ X  ; XOO/ X ",
        ),
        (
            "colored padding",
            "\x1b[47m      \x1b[0m/\x1b[47m 10 2 \x1b[0m/\x1b[47m      \x1b[0m/\x1b[47m 30 4 \x1b[0m//\x1b[47m      \x1b[0m/\x1b[47m 30 2 \x1b[0m/\x1b[47m      \x1b[0m/\x1b[47m 10 4 \x1b[0m",
            "10,2/30,4 ; 30,2/10,4",
        ),
        (
            "letters as bars",
            "---------/l   l 2 l/---------/l 4 l   l/---------//---------/l 2 l   l/---------/l 4 l   l/---------",
            " 2/4  ; 2 /4 ",
        ),
        (
            "more column numbers than labels",
            "1 2 3 4 5/0 0 0 0 0/0 1 0 0 0//1 2 3 4 5/0 2 0 0 0/0 1 0 0 0",
            "00000/01000 ; 02000/01000",
        ),
        (
            "constant banner",
            "Title/ __  _   _/|__)| |_| |/|   |_____|//[  ][ 2]/[  ][  ]//Title/ __  _   _/|__)| |_| |/|   |_____|//[ 2][  ]/[  ][ 2]//Title/ __  _   _/|__)| |_| |/|   |_____|//[ 2][  ]/[ 2][  ]",
            " 2/   ; 2 / 2 ; 2 /2 ",
        ),
        (
            "symbols between cells",
            "0 :: 2 :: 0/4 :: 0 :: 0//2 :: 0 :: 0/4 :: 0 :: 2",
            "020/400 ; 200/402",
        ),
        (
            "one-letter prompts",
            "X../.X./..X//X? /Y? /XX./.X./..X//X? /Y? /XX./.X./.XX",
            "X../.X./..X ; XX./.X./..X ; XX./.X./.XX",
        ),
        (
            "full-width colon",
            "好，请输入大小：1 2 3/4 0 5/6 7 8//1 2 3/4 5 0/6 7 8//1 2 0/4 5 3/6 7 8",
            "123/405/678 ; 123/450/678 ; 120/453/678",
        ),
        (
            "strokes at the sides",
            "--   X   --/-- X O X --/--   X   --//--   O   --/-- X O X --/--   X   --",
            " X /XOX/ X  ;  O /XOX/ X ",
        ),
        (
            "both sides",
            "  a b c/3 k . . 3/2 . . . 2/1 . K . 1/  a b c//  a b c/3 . k . 3/2 . . . 2/1 . K . 1/  a b c",
            "k../.../.K. ; .k./.../.K.",
        ),
        (
            "right side",
            "k . . | 3/. . . | 2/. K . | 1//. k . | 3/. . . | 2/. K . | 1",
            "k../.../.K. ; .k./.../.K.",
        ),
        (
            "blank corner",
            "   0  1  2/0  5  0  0/1  0  0  7/2  0  0  0//   0  1  2/0  0  5  0/1  0  0  7/2  0  0  0",
            "500/007/000 ; 050/007/000",
        ),
        (
            "letters over digits",
            "    a  b  c/0   #  #  #/1   #  5  #/2   #  #  #//    a  b  c/0   #  #  #/1   #  5  #/2   #  #  1",
            "###/#5#/### ; ###/#5#/##1",
        ),
        (
            "CSV index",
            ",0,1,2/0,5,0,0/1,0,0,7/2,0,0,0//,0,1,2/0,0,5,0/1,0,0,7/2,0,0,0",
            "500/007/000 ; 050/007/000",
        ),
        (
            "table index",
            "|   | A | B | C |/| 1 | x |   |   |/| 2 |   |   |   |/| 3 |   |   | o |//|   | A | B | C |/| 1 | x |   |   |/| 2 |   | x |   |/| 3 |   |   | o |",
            "x  /   /  o ; x  / x /  o",
        ),
        (
            "columns below",
            ". . . ./. X . ./1 2 3 4//. O . ./. X . ./1 2 3 4",
            "..../.X.. ; .O../.X..",
        ),
        (
            "columns outside a frame",
            "1 2 3 4/-------/0 0 0 0/0 1 0 0/0 1 0 0//1 2 3 4/-------/0 2 0 0/0 1 0 0/0 1 0 0",
            "0000/0100/0100 ; 0200/0100/0100",
        ),
        (
            "letters that seem to count",
            "  1 2 3/1 - - -/2 - W B/3 - - -//  1 2 3/1 - - -/2 B B B/3 - - -",
            "---/-WB/--- ; ---/BBB/---",
        ),
        (
            "counting column is data",
            "0 5 5/1 5 6/2 7 5//0 5 6/1 5 6/2 7 5",
            "055/156/275 ; 056/156/275",
        ),
        (
            "exit mark",
            ".AA/PP.K/B../B..//AA./PP.K/B../B..//AA./.PPK/B../B..",
            ".AA/PP./B../B.. ; AA./PP./B../B.. ; AA./.PP/B../B..",
        ),
        (
            "indented walls",
            "   #####/   #@  #/   #####//   #####/   # @ #/   #####",
            "#####/#@  #/##### ; #####/# @ #/#####",
        ),
        (
            "number beside a row",
            "1 2 3     17/4 0 5/6 7 8//1 2 3     16/4 5 0/6 7 8//1 2 0     15/4 5 3/6 7 8",
            "123/405/678 ; 123/450/678 ; 120/453/678",
        ),
        (
            "prompt after the last row",
            "X . ./. . ./. . .Move: /X O ./. . ./. . .Move: ",
            "X../.../... ; XO./.../...",
        ),
        (
            "side panel",
            "|   | X |  ←, →, ↑, ↓ : move/+---+---+  Score/|   |   |//|   | X |  ←, →, ↑, ↓ : move/+---+---+  Score/| O |   |//| X | X |  ←, →, ↑, ↓ : move/+---+---+  Score/| O |   |",
            " X/   ;  X/O  ; XX/O ",
        ),
        (
            "a word beside the exit",
            "--O-/ROA- < EXIT/--A-//--O-/ROA- < EXIT/-A--//-O--/ROA- < EXIT/-A--",
            "--O-/ROA-/--A- ; --O-/ROA-/-A-- ; -O--/ROA-/-A--",
        ),
        ("named rows", "Row 0: 1 2 3/Row 1: 4 0 5//Row 0: 1 2 3/Row 1: 4 5 0", "123/405 ; 123/450"),
        (
            "banner of a label",
            "*********/* * Q */Q * * */*********/* * Q */* Q * *",
            "**Q*/Q*** ; **Q*/*Q**",
        ),
        (
            "constant legend",
            "1 2/3 0/ ← ↑ → x/ a w d x//1 2/0 3/ ← ↑ → x/ a w d x",
            "12/30 ; 12/03",
        ),
    ]);
}

#[test]
fn characters_words_and_wide_cells_are_told_apart() {
    check_cases(&[
        (
            "drawn walls",
            "+--+--+/|o    |/+--+  +/|     |/+  +--+//+--+--+/|   o |/+--+  +/|     |/+  +--+",
            "+--+--+/|o    |/+--+  +/|     |/+  +--+ ; +--+--+/|   o |/+--+  +/|     |/+  +--+",
        ),
        ("letters", "abcd/efg.//abcd/ef.g//ab.d/efcg", "abcd/efg. ; abcd/ef.g ; ab.d/efcg"),
        (
            "heading as wide as a row",
            "Board:/AA..../.B..../Board:/.AA.../.B....",
            "AA..../.B.... ; .AA.../.B....",
        ),
        (
            "counting heading as wide as a row",
            "t 1/#../.#./t 2/.#./.#./t 3/..#/.#.",
            "#../.#. ; .#./.#. ; ..#/.#.",
        ),
        ("numbers as headings", "0/#../.#./1/.#./.#./2/..#/.#.", "#../.#. ; .#./.#. ; ..#/.#."),
        (
            "caption with as many fields",
            "move 1 2/0 0 0/0 1 0/0 0 0/move 0 0/2 0 0/0 1 0/0 0 0/move 2 2/2 0 0/0 1 0/0 0 1",
            "000/010/000 ; 200/010/000 ; 200/010/001",
        ),
        (
            "doubled",
            "████████/██S   ██/████████//████████/██  S ██/████████",
            "██,██,██,██/██,S,,██/██,██,██,██ ; ██,██,██,██/██,,S,██/██,██,██,██",
        ),
        ("arrows", "> > ^/^ < v//> > >/^ < v", ">>^/^<v ; >>>/^<v"),
        (
            "a word in the first row",
            "WALL  0.5  1.0/ 0.0  0.0  0.0//WALL  0.7  1.0/ 0.0  0.2  0.0",
            "WALL,0.5,1.0/0.0,0.0,0.0 ; WALL,0.7,1.0/0.0,0.2,0.0",
        ),
        (
            "moves as wide as a row",
            "1 0 0 0 1/0 1 1 1 0/0 0 1 0 0//(0, 2) --> (2, 2)/(2, 4) --> (2, 2)/Move?/1 0 1 0 1/0 1 0 1 0/0 0 0 0 0//(2, 0) --> (0, 2)/(3, 2) --> (1, 2)/(1, 1) --> (1, 2)",
            "10001/01110/00100 ; 10101/01010/00000",
        ),
        ("a counter", "101/102/103//104/105/106/107/108//X-/--//X-/-X", "X-/-- ; X-/-X"),
        (
            "statistics around two boards",
            "rate: 1.41/#@ #/#  #/rate: 1.52/rate: 1.73/rate: 1.84/rate: 1.95/rate: 2.06/# @#/#  #",
            "#@ #/#  # ; # @#/#  #",
        ),
    ]);
}

#[test]
fn brackets_give_the_structure() {
    check_cases(&[
        (
            "captioned",
            "Step 1: [[1, 2], [None, 3]]/Step 2: [[1, 2], [3, None]]",
            "1,2/None,3 ; 1,2/3,None",
        ),
        (
            "one array",
            "[/ [[\"a b\", \"c\"],/  [1, 2]],/ [[\"c\", \"a b\"],/  [1, 2]]/]",
            "a b,c/1,2 ; c,a b/1,2",
        ),
        (
            "short strings",
            "[[\"ab\",\"cd\"],[\"ef\",\"gh\"]]/[[\"cd\",\"ab\"],[\"ef\",\"gh\"]]/Done",
            "ab,cd/ef,gh ; cd,ab/ef,gh",
        ),
        (
            "string rows",
            "[\"#..\",\".@.\"]/{\"steps\": 3}/{\"board\": [\"#..\", \"..@\"]}",
            "#../.@. ; #../..@",
        ),
        (
            "tuples in a record",
            "Node(g=0, state=((1, 2), (0, 3)))/Node(g=1, state=((1, 2), (3, 0)))",
            "12/03 ; 12/30",
        ),
        (
            "numpy repr",
            "array([[1, 2],/       [0, 3]], dtype=int8)/array([[1, 2],/       [3, 0]], dtype=int8)",
            "12/03 ; 12/30",
        ),
        ("three dimensions", "[[[1 2]/  [0 3]]// [[1 2]/  [3 0]]]", "12/03 ; 12/30"),
        ("a log line inside", "[[1 2]/DEBUG open=3/ [0 3]]/[[1 2]/ [3 0]]", "12/03 ; 12/30"),
        (
            "a path beside the boards",
            "[[1, 0], [0, 0]]/path [(0, 0), (0, 1), (1, 1)]/[[0, 1], [0, 0]]/[[0, 0], [0, 1]]",
            "10/00 ; 01/00 ; 00/01",
        ),
        ("cut off", "[[1 2]/ [0 3]]/[[1 2]/ [3 0]]/[[1 0]/ [3", "12/03 ; 12/30"),
        (
            "flat states",
            "0 [1, 2, 3, 4, 0, 5, 7, 8, 6]/1 [1, 2, 3, 4, 5, 0, 7, 8, 6]/2 [1, 2, 3, 4, 5, 6, 7, 8, 0]",
            "123/405/786 ; 123/450/786 ; 123/456/780",
        ),
        (
            "digit strings",
            "123405786/123450786/123456780",
            "123/405/786 ; 123/450/786 ; 123/456/780",
        ),
        (
            "a list of flat states",
            "[[1,2,3,4,0,5,7,8,6], [1,2,3,4,5,0,7,8,6], [1,2,3,4,5,6,7,8,0]]",
            "123/405/786 ; 123/450/786 ; 123/456/780",
        ),
        (
            "a sort",
            "[3, 1, 4, 2, 5]/[1, 3, 4, 2, 5]/[1, 3, 2, 4, 5]/[1, 2, 3, 4, 5]",
            "31425 ; 13425 ; 13245 ; 12345",
        ),
    ]);
}

#[test]
fn boards_that_change_size_are_padded_and_aligned() {
    check_cases(&[
        ("to the left", "#./.#//.#./..#//..#./#..#", "..#./...# ; ..#./...# ; ..#./#..#"),
        (
            "on all sides",
            "#o/o#//..../.#o./.o#./....//....../....../..#o../..o#../....../.....#",
            "....../....../..#o../..o#../....../...... ; ....../....../..#o../..o#../....../...... ; ....../....../..#o../..o#../....../.....#",
        ),
        (
            "empty rows",
            "...../...../.XX../.....//....../....../.XXX../......//......./......./.XXXX../.......",
            "......./......./.XX..../....... ; ......./......./.XXX.../....... ; ......./......./.XXXX../.......",
        ),
        (
            "shrinking",
            "ab./c../d../e..//ab./c../d..//ab./c..",
            "ab./c../d../e.. ; ab./c../d../... ; ab./c../.../...",
        ),
        ("JSON", "[[1,2]]/[[1,2],[3,4]]/[[1,2],[3,4],[5,6]]", "12/  /   ; 12/34/   ; 12/34/56"),
    ]);
}

#[test]
fn bands_make_one_sudoku() {
    let format_row = |row: usize, blank_count: usize, separator: &str| {
        let get_digit = |column: usize| {
            if (row * 5 + column * 2) % 9 < blank_count {
                0
            } else {
                (row * 3 + row / 3 + column) % 9 + 1
            }
        };
        let digits: Vec<String> = (0..9).map(|column| get_digit(column).to_string()).collect();
        (digits.chunks(3).map(|group| group.join(separator)).collect::<Vec<_>>(), digits)
    };
    for (separator, between_groups, between_bands, between_boards) in [
        (" ", "  ", "\n", "\n"),
        (" ", " | ", "------+-------+------\n", "Solved:\n"),
        (" ", " | ", "---------------------\n", "\nSudoku:\n"),
        ("", " ", "\n", "\n\n"),
        ("", "|", "---+---+---\n", "\n"),
    ] {
        let (mut text, mut expected) = (String::new(), Vec::new());
        for blank_count in [6, 0] {
            text += between_boards;
            for row in 0..9 {
                text += if row == 3 || row == 6 { between_bands } else { "" };
                text += &(format_row(row, blank_count, separator).0.join(between_groups) + "\n");
            }
            expected.push((0..9).map(|row| format_row(row, blank_count, separator).1).collect());
        }
        assert_eq!(read_boards(&text), Ok(expected), "{text}");
    }
}

#[test]
fn a_still_keeps_a_lone_block_whole() {
    let text = include_str!("../../data/printed/cars-run-together.csv");
    let count_boards = |purpose| {
        Report::read(text.as_bytes(), &Hints { purpose, ..Hints::default() }).unwrap().boards
    };
    assert_eq!([Purpose::Still, Purpose::Data, Purpose::Animation].map(count_boards), [1, 9, 9]);
}

#[test]
fn only_a_leading_goal_is_left_out() {
    let boards = [
        "1 2 3\n4 5 6\n7 8 0",
        "1 2 3\n0 5 6\n4 7 8",
        "1 2 3\n4 5 6\n0 7 8",
        "1 2 3\n4 5 6\n7 0 8",
    ];
    for (steps, board_count, warning_count) in [
        (
            &[
                ("Start", 1),
                ("Goal state:", 0),
                ("Step 0", 1),
                ("Step 1", 2),
                ("Step 2", 3),
                ("Goal reached", 0),
            ][..],
            4,
            1,
        ),
        (&[("Path to the goal:", 1), ("", 2), ("", 3), ("", 0)], 4, 0),
        (
            &[("3 from the goal", 1), ("2 from the goal", 2), ("1 from the goal", 3), ("Goal", 0)],
            4,
            0,
        ),
        (&[("Start", 3), ("Goal", 0)], 2, 0),
    ] {
        let text: String = steps
            .iter()
            .map(|&(caption, index)| format!("{caption}\n{}\n\n", boards[index]))
            .collect();
        let report = Report::read(text.as_bytes(), &Hints::default()).unwrap();
        assert_eq!(
            (report.boards, report.get_warnings().len()),
            (board_count, warning_count),
            "{text}"
        );
        assert_eq!(list_boards(&report)[board_count - 1][2], ["7", "8", "0"]);
    }
}

#[test]
fn what_first_occurs_after_the_sample_is_read() {
    let print_run = |board: &dyn Fn(usize) -> String, last: &str| {
        (0..20_000).map(board).chain([last.into()]).collect::<String>()
    };
    let numbers = |step: usize| format!("   0{:4}\n   2   4\n\n", 2 << (step % 8));
    let walker =
        |step: usize| format!("Step {step}\n{}\n    \n", ["  # ", "  ##", "   #"][step % 3]);
    for (text, expected) in [
        (print_run(&numbers, "   01024\n   2   4\n"), ["0", "1024", "2", "4"].as_slice()),
        (print_run(&walker, "Step\n#   \n oo \n"), &["#", " ", " ", " ", " ", "o", "o", " "]),
    ] {
        let report = Report::read(text.as_bytes(), &Hints::default()).unwrap();
        assert_eq!(report.boards, 20_001);
        assert_eq!(report.board(usize::MAX), expected);
    }
}

#[test]
fn prompts_and_large_cells_lose_no_row() {
    let tall = |label| {
        format!(
            " _______/|   |   |/|   |   |/|___|___|/|   |   |/|   |   |/|___|___|/|   |   |/| X | {label} |/|___|___|/"
        )
    };
    check_cases(&[
        (
            "a wall after a prompt",
            "###/#@#/# #/##/Your next move: ###/# #/#@#/##/Your next move: ###/#@#/# #/##",
            "###/#@#/# #/##  ; ###/# #/#@#/##  ; ###/#@#/# #/## ",
        ),
        (
            "a prompt with numbers",
            ". . ./. . ./Pick a column (0-2) : . . ./X . ./Pick a column (0-2) : O . ./X . .",
            ".../... ; .../X.. ; O../X..",
        ),
        (
            "words with nothing between them",
            &["dwww/wwww/wwww/", "dwww/wdww/wwww"]
                .join("/")
                .replace('w', "WHITE")
                .replace('d', "BLACK"),
            &"d,w,w,w/w,w,w,w/w,w,w,w ; d,w,w,w/w,d,w,w/w,w,w,w"
                .replace('w', "WHITE")
                .replace('d', "BLACK"),
        ),
        (
            "tall cells without a frame",
            &["X", "O"]
                .map(|it| {
                    format!(
                        "Your move/   |   /{:^3}| X /   |   /-------/   |   /   |   /   |   ",
                        it
                    )
                })
                .join("/"),
            "XX/   ; OX/  ",
        ),
        (
            "padding that ends at the last bar",
            &["", "O"].map(|it| format!("Your move/   |   |/{it:^3}| X |  /   |   |/-----------/   |   |/   |   |  /   |   |")).join("/"),
            " X /    ; OX /   ",
        ),
        (
            "two marks in a cell",
            "|A  |   |   |P W|/|   |   |   |   |//|   |A  |   |P W|/|   |   |   |   |",
            "A,,,P W/,,, ; ,A,,P W/,,,",
        ),
        ("tall cells over underscores", &[tall(' '), tall('O')].join("/"), "  /  /X  ;   /  /XO"),
    ]);
}
