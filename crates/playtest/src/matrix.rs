//! Solves the small symmetric systems that fits come down to, with the same digits on every machine.

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// A positive definite matrix, as the lower triangle `L` for which it is `L Lᵀ`.
pub(crate) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// `cell` is asked only for the lower triangle.
    pub(crate) fn new(size: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        let mut rows = Self(Vec::new());
        for at in 0..size {
            let mut row = rows.forward(&Vec::from_iter((0..at).map(|column| cell(at, column))));
            // Rounding may take a matrix that is all but singular over the edge.
            row.push((cell(at, at) - dot(&row, &row)).max(cell(at, at) * 1e-12).sqrt());
            rows.0.push(row);
        }
        rows
    }

    /// The `x` for which `L x = b`.
    fn forward(&self, b: &[f64]) -> Vec<f64> {
        let mut x = Vec::with_capacity(b.len() + 1);
        for (row, value) in self.0.iter().zip(b) {
            x.push((value - dot(row, &x)) / row[x.len()]);
        }
        x
    }

    /// The `x` for which the matrix times `x` is `b`.
    pub(crate) fn solve(&self, b: &[f64]) -> Vec<f64> {
        let mut x = self.forward(b);
        for (at, row) in self.0.iter().enumerate().rev() {
            x[at] /= row[at];
            (0..at).for_each(|earlier| x[earlier] -= row[earlier] * x[at]);
        }
        x
    }

    /// `b` times the matrix's inverse times `b`.
    pub(crate) fn inverse_form(&self, b: &[f64]) -> f64 {
        let x = self.forward(b);
        dot(&x, &x)
    }

    pub(crate) fn log_determinant(&self) -> f64 {
        2.0 * self.0.iter().enumerate().map(|(at, row)| libm::log(row[at])).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_gives_back_what_it_was_solved_for() {
        let matrix = [[4.0, 2.0, 1.0], [2.0, 5.0, 3.0], [1.0, 3.0, 6.0]];
        let (factored, b) = (Cholesky::new(3, |row, column| matrix[row][column]), [1.0, -2.0, 3.0]);
        let x = factored.solve(&b);
        assert!(matrix.iter().zip(b).all(|(row, b)| (dot(row, &x) - b).abs() < 1e-12));
        assert!((factored.inverse_form(&b) - dot(&b, &x)).abs() < 1e-12);
        assert!((factored.log_determinant() - 67.0_f64.ln()).abs() < 1e-12);
    }
}
