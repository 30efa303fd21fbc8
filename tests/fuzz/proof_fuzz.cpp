// Any bytes are either rejected or checked, within the memory allowed. Seed it with
// tests/data/stored/proof-1.txt.
#include <cstdint>

#include "checker/checker.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bullpen::checker;
  try {
    Reader reader([&, at = std::size_t{0}]() mutable { return at < size ? data[at++] : -1; }, 1 << 17);
    const Proof proof = read_proof(reader);
    statement(proof);
    check_bounds(proof, 1);
    // Guessing the secrets in turn, after a fixed first guess, is a strategy: no accepted bound may beat it.
    const auto secrets = static_cast<Cost>(proof.game.secrets.size());
    if (proof.game.depth > secrets && proof.bound > secrets * (secrets + 3) / 2) __builtin_trap();
  } catch (const Rejection&) {
    // The expected end for most inputs.
  }
  return 0;
}
