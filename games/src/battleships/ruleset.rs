use std::ops::RangeInclusive;

use wardroom_protocol::{Code, Refusal};

use super::{Class, Rules};

/// The most of a board that a fleet may take up, in per cent. Up to here, every fleet is quickly
/// placed at random.
const MOST_CROWDING: usize = 70;
const SIZES: RangeInclusive<u8> = 6..=16;
/// The default size for a fleet that is larger than its preset's.
const ROOMY_SIZE: u8 = 10;

/// The rules in force: a preset, with any house rules applied.
///
/// ```
/// use wardroom_games::battleships::{Rules, Ruleset};
///
/// let ours = Ruleset::from(Rules::Classic).with_fleet(&[4, 3, 2])?.with_touching(false);
/// assert_eq!(ours.hits_to_win(), 9);
/// assert!(ours.has_house_rules());
/// # Ok::<(), wardroom_protocol::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ruleset {
    preset: Rules,
    /// The fleet is the first `ship_count` of these. An array keeps the type `Copy`.
    ships: [Class; Self::MOST_SHIPS],
    ship_count: u8,
    ships_may_touch: bool,
    hit_shoots_again: bool,
}

impl From<Rules> for Ruleset {
    fn from(preset: Rules) -> Self {
        let no_fleet = Self {
            preset,
            ships: [Class::Boat; Self::MOST_SHIPS],
            ship_count: 0,
            ships_may_touch: preset.ships_may_touch(),
            hit_shoots_again: preset == Rules::Russian,
        };
        no_fleet.with_classes(preset.fleet())
    }
}

impl Ruleset {
    /// The most ships in a fleet.
    pub const MOST_SHIPS: usize = 15;

    /// These rules with ships of these lengths, in any order. A preset's lengths get that preset's
    /// ships, and otherwise each ship of 3 is a cruiser.
    ///
    /// # Errors
    /// If there are no ships or too many, or a length is not from 1 to 5.
    pub fn with_fleet(self, lengths: &[u8]) -> Result<Self, Refusal> {
        let (count, most) = (lengths.len(), Self::MOST_SHIPS);
        if !(1..=most).contains(&count) {
            return refuse(format!("A fleet has 1 to {most} ships, not {count}."));
        }
        let mut lengths = lengths.to_vec();
        lengths.sort_unstable();
        let has_lengths =
            |fleet: &&[Class]| fleet.iter().map(|class| class.length()).eq(lengths.iter().copied());
        if let Some(fleet) = Rules::ALL.iter().map(|preset| preset.fleet()).find(has_lengths) {
            return Ok(self.with_classes(fleet));
        }
        let class = |&length: &u8| match Class::ALL.iter().rfind(|it| it.length() == length) {
            Some(&class) => Ok(class),
            None => refuse(format!("A ship is 1 to 5 cells long, not {length}.")),
        };
        Ok(self.with_classes(&lengths.iter().map(class).collect::<Result<Vec<_>, _>>()?))
    }

    /// These rules, where ships may touch or may not.
    #[must_use]
    pub fn with_touching(self, ships_may_touch: bool) -> Self {
        Self { ships_may_touch, ..self }
    }

    /// These rules, where a hit earns another shot or does not.
    ///
    /// # Errors
    /// If it would in `salvo`.
    pub fn with_shooting_again(self, hit_shoots_again: bool) -> Result<Self, Refusal> {
        if hit_shoots_again && self.is_salvo() {
            let text = "`again` does not go with `salvo`: most volleys hit something, so the \
                        other side would hardly get a turn.";
            return refuse(text.to_owned());
        }
        Ok(Self { hit_shoots_again, ..self })
    }

    /// Whether anything differs from the preset.
    pub fn has_house_rules(self) -> bool {
        self != Self::from(self.preset)
    }

    /// Each side's ships, shortest first.
    pub fn fleet(&self) -> &[Class] {
        &self.ships[..self.ship_count.into()]
    }

    /// The hits that sink a whole fleet.
    pub fn hits_to_win(self) -> usize {
        self.fleet().iter().map(|class| usize::from(class.length())).sum()
    }

    /// Whether two ships may lie side by side or corner to corner.
    pub fn ships_may_touch(self) -> bool {
        self.ships_may_touch
    }

    /// Whether a hit earns another shot.
    pub fn hit_shoots_again(self) -> bool {
        self.hit_shoots_again
    }

    /// Whether a turn has one shot for each of the shooter's ships afloat.
    pub fn is_salvo(self) -> bool {
        self.preset == Rules::Salvo
    }

    /// The board sizes that suit the fleet.
    pub fn sizes(self) -> RangeInclusive<u8> {
        if self.fleet() == self.preset.fleet()
            && self.ships_may_touch == self.preset.ships_may_touch()
        {
            return self.preset.sizes();
        }
        let most = *SIZES.end();
        SIZES.into_iter().find(|&size| self.has_room_on(size)).unwrap_or(most)..=most
    }

    /// The size played unless another is asked for.
    pub fn default_size(self) -> u8 {
        let is_larger = self.hits_to_win() > Self::from(self.preset).hits_to_win();
        let usual = if is_larger { ROOMY_SIZE } else { self.preset.default_size() };
        usual.max(*self.sizes().start())
    }

    pub(super) fn preset(self) -> Rules {
        self.preset
    }

    /// The fleet, less one ship for each of `taken`.
    pub(super) fn fleet_without(self, taken: impl Iterator<Item = Class>) -> Vec<Class> {
        let mut left = self.fleet().to_vec();
        for class in taken {
            if let Some(index) = left.iter().position(|&other| other == class) {
                left.remove(index);
            }
        }
        left
    }

    fn with_classes(self, classes: &[Class]) -> Self {
        let mut ships = [Class::Boat; Self::MOST_SHIPS];
        ships[..classes.len()].copy_from_slice(classes);
        Self { ships, ship_count: classes.len() as u8, ..self }
    }

    /// Where ships may not touch, each takes up a margin below it and to its right. The board
    /// gets the same margin.
    fn has_room_on(self, size: u8) -> bool {
        let margin = usize::from(!self.ships_may_touch);
        let area = |class: &Class| (usize::from(class.length()) + margin) * (1 + margin);
        let taken: usize = self.fleet().iter().map(area).sum();
        100 * taken <= MOST_CROWDING * (usize::from(size) + margin).pow(2)
    }
}

fn refuse<T>(text: String) -> Result<T, Refusal> {
    Err(Code::BadOption.refuse(text))
}
