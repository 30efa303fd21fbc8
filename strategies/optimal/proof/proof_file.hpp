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

class ProofFile;

// Spells the lines; lemmas lack their numbers. A depth may be kUnlimited, and a bound kImpossible.
class ProofText {
 public:
  explicit ProofText(const engine::Game& game);

  void write_header(int depth, ProofFile& file) const;
  std::string cases(engine::Secrets secrets, int depth, Cost bound,
                    std::span<const engine::Relabelling> symmetries) const;
  std::string relabel(std::int64_t lemma, const engine::Relabelling& map) const;
  static std::string conclusion(Cost bound);

 private:
  void write_words(ProofFile& file) const;
  void write_table(ProofFile& file) const;
  std::vector<engine::CodeId> in_order(std::vector<engine::CodeId> ids) const;
  void append(std::string& text, engine::CodeId id) const;
  std::string code_of(engine::CodeId id) const;
  void append(std::string& text, const engine::Relabelling& map) const;

  const engine::Game& game_;
  engine::CodeList numbers_;  // for a table that has no codes of its own
  const engine::CodeList& list_;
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
