//! Keeps the page's types in step with the Rust ones.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::Update;
use crate::view::{Overview, View};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/web/types.d.ts");
const HEADING: &str = "// Generated from console/src/view. To write it again, run\n\
    // WARDROOM_WRITE_TYPES=1 cargo test -p wardroom-console --lib typescript\n";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a named type has a path, and a declaration.
        if T::output_path().is_none() {
            return;
        }
        let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
        match self.by_name.insert(name.clone(), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_pages_types_are_up_to_date() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, by_name: BTreeMap::new() };
    all.visit::<View>();
    all.visit::<Overview>();
    all.visit::<crate::view::Form>();
    all.visit::<Update<'static>>();
    let exports = all.by_name.values().map(|declaration| format!("\nexport {declaration}\n"));
    let generated = HEADING.to_owned() + &exports.collect::<String>();
    if env::var_os("WARDROOM_WRITE_TYPES").is_some() {
        fs::write(FILE, &generated).unwrap();
    }
    let saved = fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert!(saved == generated, "web/types.d.ts is stale.\n{HEADING}");
}
