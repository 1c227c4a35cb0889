#pragma once

/// Filters `count` samples with the taps in taps.txt. Returns the number of results.
int smooth(const double* samples, int count, double* results);
