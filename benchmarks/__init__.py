"""Benchmarks: python -m benchmarks"""
