#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engine/game.hpp"
#include "engine/symmetry/key.hpp"
#include "engine/symmetry/symmetry.hpp"

// A relabelling of the game's SymmetryGroup changes no split, and maps the pool of guesses onto itself. So a
// set of secrets costs the same as its image, if each secret takes its weight along. Two things follow:
//  - the memo can file a set under the key of any one image, and sets that reach the same image
//    have one bound;
//  - a relabelling that maps a set onto itself, weights included, maps each guess to an equally good one.
// The image is chosen by counting symbols in positions. That is a heuristic, and only speed depends on it.
namespace bullpen::engine {

// One for each task.
class Relabeller {
 public:
  // A set of millions takes a second, so `heartbeat` is called now and then. It may throw.
  explicit Relabeller(const Game& game, std::function<void()> heartbeat = nullptr);

  bool enabled() const { return group_ != nullptr; }
  // Whether no key is also the sum of the ids of a set, as it may be in a numeric game without weights.
  bool has_own_keys() const { return enabled() && (group_->is_found || weights_ != nullptr); }
  // Sets `chosen`, unless it is null, to the relabelling that leads to the key's image.
  Key key(Secrets secrets, Relabelling* chosen = nullptr);
  void find_symmetry(Secrets secrets, Symmetry& symmetry);

 private:
  using Map = Symmetry::Map;

  void order_positions(Secrets secrets);
  bool next_order_of_ties();
  std::uint32_t mark_of(int symbol) const;
  void order_symbols();
  void list_best_orders();
  Key try_best_orders(Secrets secrets);
  void add_symmetry(const Map& map);
  bool is_known(const Code& source) const;
  Key image_key(Secrets secrets, const Map& map) const;
  void find_alike_symbols(Secrets secrets, Key own, Symmetry& symmetry);

  std::function<void()> heartbeat_;
  const Code* codes_;
  const std::int64_t* weights_;  // null if no relabelling changes a weight
  int length_;
  int symbols_;
  const SymmetryGroup* group_;
  // A mark is cut to its mask and gets its tag, which sort the classes apart.
  std::array<std::uint64_t, kMaxLength> position_masks_, position_tags_;
  std::array<std::uint32_t, kMaxSymbols> symbol_masks_, symbol_tags_;
  Key key_of_group_;
  std::vector<std::uint32_t> counts_;  // [position][symbol]
  std::array<std::uint64_t, kMaxLength> position_marks_;
  std::array<std::uint32_t, kMaxSymbols> symbol_marks_;
  Map map_;
  std::vector<Code> orders_;
  // The set's symmetries so far, one for each order of positions, and those from which they were composed.
  std::vector<Map> maps_;
  std::vector<std::uint64_t> known_orders_;
  std::vector<Map> generators_;
};

}  // namespace bullpen::engine
