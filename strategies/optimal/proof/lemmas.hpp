#pragma once

#include <atomic>
#include <mutex>
#include <unordered_map>

#include "engine/symmetry/relabeller.hpp"
#include "strategies/optimal/node.hpp"
#include "strategies/optimal/proof/proof_file.hpp"

// The lemmas written so far, for all threads. It files sets by their keys: were two ever confused, the
// checker would reject the proof.
namespace bullpen::strategies::optimal {

class Lemmas {
 public:
  // How a node is filed.
  struct Name {
    Key own;
    Key relabelled;
    engine::Relabelling map;  // to the image whose key that is
  };

  Lemmas(const engine::Game& game, const ProofText& text, ProofFile& file);

  static Name name_of(const Node& node, engine::Relabeller& relabeller);
  // The best bound written for this set or a relabelled one, else 0.
  Cost best(const Name& name) const;
  // Makes that bound a lemma about this very set.
  void adopt(const Name& name);
  // Writes a lemma whose line, but for its number, is `line`.
  void add(const Name& name, Cost bound, const std::string& line);
  std::int64_t count() const { return count_; }

 private:
  struct Original {
    Cost bound = 0;
    std::int64_t number = 0;
    std::string map;  // the positions, then the symbols: far smaller than a Relabelling
  };
  struct Hash {
    std::size_t operator()(Key key) const { return key.low; }
  };

  void write(const std::string& line);

  const std::size_t length_;
  const std::size_t symbols_;
  const ProofText& text_;
  ProofFile& file_;
  mutable std::mutex mutex_;
  std::unordered_map<Key, Original, Hash> originals_;  // by relabelled key
  std::unordered_map<Key, Cost, Hash> stated_;         // by own key
  std::atomic<std::int64_t> count_{0};
};

}  // namespace bullpen::strategies::optimal
