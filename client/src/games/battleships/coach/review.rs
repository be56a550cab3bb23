//! A finished match, shot by shot against the expert.

use serde_json::{Value, json};
use wardroom_protocol::battleships::{Answer, Cell, Chart, Mark, Shot};
use wardroom_protocol::{BySeat, Refusal, Seat};
use wardroom_server::coach::advise;

use super::{percent, plot};
use crate::games::Cast;
use crate::render::{Block, Line, Script, Tone, counted, listed};

const COSTLIEST: usize = 3;
/// A gap that would be shown as 0% is not worth naming.
const SMALLEST_COST: f64 = 0.005;

pub struct Review {
    /// Whose shots are reviewed.
    pub seat: Seat,
    pub cast: Cast,
    pub charts: BySeat<Chart>,
    /// How many shots each of that seat's turns had.
    pub volleys: Vec<usize>,
}

/// One shot, with what was known when it was chosen.
struct Verdict {
    number: usize,
    shot: Shot,
    odds: f64,
    /// The expert's shot, or this one if it was at least as likely to hit.
    best: Cell,
    best_odds: f64,
    /// The odds of an open cell picked blindly.
    blind_odds: f64,
}

impl Verdict {
    fn cost(&self) -> f64 {
        self.best_odds - self.odds
    }

    fn json(&self) -> Value {
        json!({
            "number": self.number,
            "at": self.shot.at.to_string(),
            "hit": self.is_hit(),
            "odds": self.odds,
            "best": self.best.to_string(),
            "best_odds": self.best_odds,
        })
    }

    fn is_hit(&self) -> bool {
        self.shot.answer != Answer::Miss
    }
}

impl Review {
    pub fn run(&self) -> Script {
        let (verdicts, mut out) = (self.verdicts(), Script::default());
        if verdicts.is_empty() {
            out.error(&Refusal::new("not_now", "There are no shots to review."));
            return out;
        }
        let whose = self.cast.title(self.seat);
        let heading =
            format!("{whose} shots: the odds of each / of the best on offer. X is a hit.");
        out.say(Line::toned(Tone::Strong, heading));
        list(&verdicts, &mut out);
        let sides =
            [self.seat, self.seat.other()].map(|seat| (self.cast.whom(seat), &self.charts[seat]));
        let spoken = sides.map(|(name, chart)| plot::progress_spoken(name, chart)).into();
        out.show(Block::Art { drawn: plot::progress(sides), spoken });
        sum_up(&verdicts, &mut out);
        out
    }

    /// Stops early if the answers stop making sense, which only a lying server can cause.
    fn verdicts(&self) -> Vec<Verdict> {
        let played = &self.charts[self.seat];
        let mut chart = Chart::new(played.sea());
        let mut verdicts: Vec<Verdict> = Vec::new();
        for &size in &self.volleys {
            let done = verdicts.len();
            let volley = played.shots().get(done..done + size);
            let (Some(volley), Some(advice)) = (volley, advise(&chart, size)) else { break };
            let open = chart.marked(Mark::Open);
            let blind_odds =
                open.clone().map(|cell| advice.odds(cell)).sum::<f64>() / open.count() as f64;
            // Each shot that the expert would not have fired is set against one that it would.
            let mut passed_over =
                advice.best().iter().filter(|&&cell| volley.iter().all(|shot| shot.at != cell));
            for (&shot, number) in volley.iter().zip(done + 1..) {
                let odds = advice.odds(shot.at);
                let rival =
                    if advice.best().contains(&shot.at) { None } else { passed_over.next() };
                let best =
                    rival.copied().filter(|&cell| advice.odds(cell) > odds).unwrap_or(shot.at);
                verdicts.push(Verdict {
                    number,
                    shot,
                    odds,
                    best,
                    best_odds: advice.odds(best),
                    blind_odds,
                });
                chart.record(shot);
            }
        }
        verdicts
    }
}

/// The costliest shots, then skill and luck.
fn sum_up(verdicts: &[Verdict], out: &mut Script) {
    let mut costliest: Vec<&Verdict> =
        verdicts.iter().filter(|v| v.cost() >= SMALLEST_COST).collect();
    costliest.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
    costliest.truncate(COSTLIEST);
    for (verdict, label) in costliest.iter().zip(["Costliest", "", ""]) {
        let Verdict { number, shot: Shot { at, .. }, best, .. } = verdict;
        let [odds, best_odds] = [verdict.odds, verdict.best_odds].map(percent);
        let text = format!("Shot {number}: {at} had {odds}, when {best} had {best_odds}.");
        out.section(Tone::Bad, &format!("{label:10}"), text);
    }

    let sum = |part: fn(&Verdict) -> f64| verdicts.iter().map(part).sum::<f64>();
    let (expected, best) = (sum(|v| v.odds), sum(|v| v.best_odds));
    let [own, experts, blind] =
        [expected, best, sum(|v| v.blind_odds)].map(|sum| percent(sum / verdicts.len() as f64));
    let text = format!("Mean odds {own}; the best on offer {experts}; blind shots {blind}.");
    out.section(Tone::Good, "Skill     ", text);
    let hits = verdicts.iter().filter(|verdict| verdict.is_hit()).count();
    let luck = hits as f64 - expected;
    let text = format!("{luck:+.1}: {}, where {expected:.1} were due.", counted(hits, "hit"));
    out.section(Tone::Water, "Luck      ", text);

    out.event(json!({
        "event": "review",
        "shots": verdicts.iter().map(Verdict::json).collect::<Value>(),
        "costliest": costliest.iter().map(|verdict| verdict.number).collect::<Value>(),
        "hits": hits,
        "expected_hits": expected,
        "best_expected_hits": best,
        "luck": luck,
    }));
}

fn list(verdicts: &[Verdict], out: &mut Script) {
    let entry = |line: Line, v: &Verdict| {
        let (mark, tone) = if v.is_hit() { ("X", Tone::Good) } else { (" ", Tone::Plain) };
        let odds = format!("{:.0}/{}", v.odds * 100.0, percent(v.best_odds));
        line.and(Tone::Faint, format!("{:>3} ", v.number))
            .and(tone, format!("{:<3} {odds:>8} {mark} ", v.shot.at.to_string()))
    };
    let drawn = verdicts.chunks(4).map(|row| row.iter().fold(Line::default(), entry)).collect();
    let sentence = |v: &Verdict| {
        format!(
            "{} {}/{}{}",
            v.shot.at,
            percent(v.odds),
            percent(v.best_odds),
            if v.is_hit() { " X" } else { "" }
        )
    };
    out.show(Block::Art { drawn, spoken: vec![listed(verdicts.iter().map(sentence)).into()] });
}
