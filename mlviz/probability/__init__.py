"""Probability: Bayes' theorem and the estimation of distributions."""
