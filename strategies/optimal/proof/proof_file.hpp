#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.hpp"
#include "engine/symmetry/symmetry.hpp"
#include "io/atomic_file.hpp"
#include "strategies/optimal/cost.hpp"

struct z_stream_s;

// The text of a proof, as docs/proofs.md specifies it.
namespace bullpen::strategies::optimal {

inline constexpr int kProofVersion = 1;

// Spells the lines; lemmas lack their numbers. A depth may be kUnlimited, and a bound kImpossible.
class ProofText {
 public:
  explicit ProofText(const engine::Game& game);

  std::string header(int depth) const;
  std::string cases(engine::Secrets secrets, int depth, Cost bound,
                    std::span<const engine::Relabelling> symmetries) const;
  std::string relabel(std::int64_t lemma, const engine::Relabelling& map) const;
  static std::string conclusion(Cost bound);

 private:
  void append(std::string& text, const engine::Code& code) const;
  void append(std::string& text, const engine::Relabelling& map) const;

  const engine::Game& game_;
  std::vector<std::string> symbols_;
};

// Appears whole or not at all, and is gzipped if its name ends in ".gz". Failures throw InputError.
class ProofFile {
 public:
  explicit ProofFile(const std::string& path);
  ~ProofFile();

  void write(std::string_view text);
  void commit();

 private:
  void compress(bool last);

  io::AtomicFile file_;
  std::unique_ptr<z_stream_s> gzip_;
  std::string pending_;
};

}  // namespace bullpen::strategies::optimal
