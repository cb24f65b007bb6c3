//! Checks on typed bodies: initialization, mutation, errors and exhaustiveness.
