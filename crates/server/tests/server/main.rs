//! Tests of the server, through its routes.

mod typescript;
