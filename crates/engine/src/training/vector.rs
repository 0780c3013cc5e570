//! Arithmetic on short arrays of floats, written so that the compiler vectorises it.

#[inline(always)]
pub(super) fn zip<const N: usize>(
    mut a: [f32; N],
    b: &[f32; N],
    combine: impl Fn(f32, f32) -> f32,
) -> [f32; N] {
    for place in 0..N {
        a[place] = combine(a[place], b[place]);
    }
    a
}

#[inline(always)]
pub(super) fn times<const N: usize>(a: [f32; N], b: &[f32; N]) -> [f32; N] {
    zip(a, b, |a, b| a * b)
}

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], numbers: &[f32; N]) {
    *sums = zip(*sums, numbers, |sum, number| sum + number);
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, numbers: &[f32; N]) {
    *sums = zip(*sums, numbers, |sum, number| sum + scale * number);
}

/// In eight partial sums, which the compiler keeps in one vector. `N` is a multiple of eight.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        add(&mut sums, &times(*a, b));
    }
    // Unseen, the sum of the lanes cannot lead the compiler to split the loop above into pairs.
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(sums);
    ((a + e) + (b + f)) + ((c + g) + (d + h))
}

/// The clipped ReLU.
#[inline(always)]
pub(super) fn clipped<const N: usize>(numbers: [f32; N], ceiling: f32) -> [f32; N] {
    zip(numbers, &numbers, |number, _| {
        let positive = if number > 0.0 { number } else { 0.0 };
        if positive < ceiling { positive } else { ceiling }
    })
}

/// The backward pass of a clipped ReLU: no gradient flows where the activation was clipped.
#[inline(always)]
pub(super) fn unclipped<const N: usize>(
    gradient: [f32; N],
    activations: &[f32; N],
    ceiling: f32,
) -> [f32; N] {
    zip(gradient, activations, |slope, it| if (it > 0.0) & (it < ceiling) { slope } else { 0.0 })
}

/// The forward pass of a linear layer with one row for each input.
#[inline(always)]
pub(super) fn apply<const N: usize>(
    matrix: &[[f32; N]; N],
    inputs: &[f32; N],
    mut sums: [f32; N],
) -> [f32; N] {
    for (&input, row) in inputs.iter().zip(matrix) {
        add_scaled(&mut sums, input, row);
    }
    sums
}

/// Its backward pass: from the outputs' gradient, adds to the weights' and gives the inputs'.
#[inline(always)]
pub(super) fn unapply<const N: usize>(
    matrix: &[[f32; N]; N],
    matrix_gradient: &mut [[f32; N]; N],
    inputs: &[f32; N],
    gradient: &[f32; N],
) -> [f32; N] {
    let mut input_gradient = [0.0; N];
    // An input that is zero comes from a ReLU, which would stop its gradient.
    for row in (0..N).filter(|&row| inputs[row] != 0.0) {
        add_scaled(&mut matrix_gradient[row], inputs[row], gradient);
        input_gradient[row] = dot(&matrix[row], gradient);
    }
    input_gradient
}
