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

/// Five rows, with `#` for each pixel.
pub fn big_letters(word: &str) -> [String; 5] {
    let letters = word.chars().map(|letter| pixels(letter.to_ascii_uppercase()));
    std::array::from_fn(|row| letters.clone().map(|glyph| format!("{} ", glyph[row])).collect())
}

pub fn rows(word: &str) -> [String; 3] {
    let letters = big_letters(word);
    let pixel_row =
        |row: usize| letters.get(row).cloned().unwrap_or_else(|| " ".repeat(letters[0].len()));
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
