//! Big letters, five pixels tall, drawn two pixels to a character cell.

fn pixels(letter: char) -> [&'static str; 5] {
    match letter {
        'A' => [" ## ", "#  #", "####", "#  #", "#  #"],
        'D' => ["### ", "#  #", "#  #", "#  #", "### "],
        'E' => ["####", "#   ", "### ", "#   ", "####"],
        'I' => ["###", " # ", " # ", " # ", "###"],
        'L' => ["#  ", "#  ", "#  ", "#  ", "###"],
        'M' => ["#   #", "## ##", "# # #", "#   #", "#   #"],
        'N' => ["#   #", "##  #", "# # #", "#  ##", "#   #"],
        'O' => [" ## ", "#  #", "#  #", "#  #", " ## "],
        'R' => ["### ", "#  #", "### ", "# # ", "#  #"],
        'S' => [" ###", "#   ", " ## ", "   #", "### "],
        'U' => ["#  #", "#  #", "#  #", "#  #", " ## "],
        'W' => ["#   #", "#   #", "# # #", "# # #", " # # "],
        'Y' => ["#   #", " # # ", "  #  ", "  #  ", "  #  "],
        _ => ["  "; 5],
    }
}

pub fn rows(word: &str) -> [String; 3] {
    let pixel_row = |row: usize| -> String {
        let letters = word.chars().map(|letter| pixels(letter.to_ascii_uppercase()));
        letters
            .map(|glyph| glyph.get(row).map_or(" ".repeat(glyph[0].len()), |&s| s.to_owned()) + " ")
            .collect()
    };
    [0, 2, 4].map(|top| {
        let half_block = |pair: (char, char)| match pair {
            ('#', '#') => '█',
            ('#', _) => '▀',
            (_, '#') => '▄',
            _ => ' ',
        };
        pixel_row(top).chars().zip(pixel_row(top + 1).chars()).map(half_block).collect()
    })
}
