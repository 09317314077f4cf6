//! The rules, each as a test with scripted dice.
