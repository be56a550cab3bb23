//! Least squares, by the normal equations.

/// Sums over rows whose last column is to be predicted from the others.
#[derive(Clone)]
pub struct Regression<const COLUMNS: usize> {
    rows: f64,
    /// The lower triangle of the products of each pair of columns.
    products: Vec<[f64; COLUMNS]>,
}

impl<const COLUMNS: usize> Regression<COLUMNS> {
    pub fn new() -> Self {
        Self { rows: 0.0, products: vec![[0.0; COLUMNS]; COLUMNS] }
    }

    pub fn add(&mut self, row: &[f64; COLUMNS]) {
        self.rows += 1.0;
        for (i, sums) in self.products.iter_mut().enumerate().filter(|&(i, _)| row[i] != 0.0) {
            sums[..=i].iter_mut().zip(row).for_each(|(sum, value)| *sum += row[i] * value);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.rows += other.rows;
        let sums = self.products.as_flattened_mut().iter_mut();
        sums.zip(other.products.as_flattened()).for_each(|(sum, more)| *sum += more);
    }

    /// The coefficients. `ridge` holds those of columns that hardly vary near 0.
    pub fn solve(&self, ridge: f64) -> Vec<f64> {
        let unknowns = COLUMNS - 1;
        let equation = |i: usize| -> [f64; COLUMNS] {
            std::array::from_fn(|j| {
                let mean = self.products[i.max(j)][i.min(j)] / self.rows.max(1.0);
                if i == j { mean + ridge } else { mean }
            })
        };
        let mut system: Vec<_> = (0..unknowns).map(equation).collect();
        // The matrix is positive definite, so elimination needs no pivoting.
        for i in 0..unknowns {
            let pivot = system[i].map(|value| value / system[i][i]);
            for row in &mut system {
                let factor = row[i];
                row.iter_mut().zip(pivot).for_each(|(value, pivot)| *value -= factor * pivot);
            }
            system[i] = pivot;
        }
        system.iter().map(|row| row[unknowns]).collect()
    }
}
