//! Sums of squared distances to planes, after Garland and Heckbert, "Surface Simplification Using Quadric Error
//! Metrics" (1997).

use glam::{DMat3, DVec3};

/// Holds a vertex near its edge along the directions in which the planes leave it free.
const DAMPING: f64 = 1e-3;

#[derive(Clone, Copy, Default)]
pub struct Quadric {
    /// The symmetric matrix: xx, yy and zz; then xy, yz and zx.
    squares: DVec3,
    products: DVec3,
    linear: DVec3,
    constant: f64,
}

impl Quadric {
    pub fn plane(normal: DVec3, point: DVec3, weight: f64) -> Self {
        let (weighted, offset) = (normal * weight, normal.dot(point));
        Self {
            squares: weighted * normal,
            products: weighted * DVec3::new(normal.y, normal.z, normal.x),
            linear: weighted * offset,
            constant: weight * offset * offset,
        }
    }

    /// The weight of all its planes.
    pub fn weight(&self) -> f64 {
        self.squares.element_sum()
    }

    fn matrix(&self) -> DMat3 {
        let (s, p) = (self.squares, self.products);
        DMat3::from_cols_array(&[s.x, p.x, p.z, p.x, s.y, p.y, p.z, p.y, s.z])
    }

    pub fn error(&self, point: DVec3) -> f64 {
        (point.dot(self.matrix() * point - 2.0 * self.linear) + self.constant).max(0.0)
    }

    /// The point of least error, drawn slightly toward `near`.
    pub fn best_point(&self, near: DVec3) -> DVec3 {
        let scale = self.weight().recip();
        let matrix = self.matrix() * scale;
        let step = (matrix + DMat3::IDENTITY * DAMPING).inverse() * (self.linear * scale - matrix * near);
        if step.is_finite() { near + step } else { near }
    }
}

impl std::ops::Add for Quadric {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            squares: self.squares + other.squares,
            products: self.products + other.products,
            linear: self.linear + other.linear,
            constant: self.constant + other.constant,
        }
    }
}
