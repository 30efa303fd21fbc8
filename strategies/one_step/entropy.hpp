#pragma once

#include <cstdint>
#include <vector>

namespace bullpen::strategies {

// n ln n times `scale`, for each n up to `most`. Logs are sums of the rounded logs of primes, so splits with
// equal products of n^n get equal sums, and ties are exact.
std::vector<std::int64_t> entropy_terms(std::size_t most, long double scale);

}  // namespace bullpen::strategies
