//! Builds the crate again when a file is added to the page, since it embeds them all.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
