//! What a shot at a sealed fleet costs, beside one at an open fleet.

use serde_json::{Value, json};

use crate::drive::{Measure, Tables, flat_out};
use crate::player::Match;
use crate::process::{Process, new_home};
use crate::{Result, rounded};

pub async fn run(matches: usize) -> Result<Value> {
    let (sealing, open) = (Process::server(new_home()?)?, Process::server(new_home()?)?);
    let sealed_tables =
        Tables::seat(matches, |n| Match::open_sealed(sealing.port, n.to_string())).await?;
    let open_tables = Tables::seat(matches, |n| Match::open(open.port, n.to_string())).await?;
    let sprints = flat_out([sealed_tables.sprint(&sealing), open_tables.sprint(&open)]).await?;
    let (sealed_pace, open_pace) =
        tokio::try_join!(sealed_tables.paced(&sealing), open_tables.paced(&open))?;
    Ok(json!({
        "players": 2 * matches,
        "flat_out": compare(&sprints),
        "paced": compare(&[sealed_pace, open_pace]),
    }))
}

fn compare([sealed, open]: &[Measure; 2]) -> Value {
    json!({
        "cpu_us_per_move": rounded(sealed.cpu_us_per_move()),
        "unsealed_cpu_us_per_move": rounded(open.cpu_us_per_move()),
        "ratio": rounded(sealed.cpu_us_per_move() / open.cpu_us_per_move()),
        "p50_ms": rounded(sealed.latency_ms(50)),
        "p99_ms": rounded(sealed.latency_ms(99)),
        "unsealed_p50_ms": rounded(open.latency_ms(50)),
    })
}
