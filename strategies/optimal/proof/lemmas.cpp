#include "strategies/optimal/proof/lemmas.hpp"

namespace bullpen::strategies::optimal {

Lemmas::Lemmas(const engine::Game& game, const ProofText& text, ProofFile& file)
    : length_(game.source().codes().length),
      symbols_(game.source().codes().alphabet.size()),
      text_(text),
      file_(file) {}

Lemmas::Name Lemmas::name_of(const Node& node, engine::Relabeller& relabeller) {
  const Key depth = Key::of(Key::Tag::measure, node.depth);
  Name name{.own = depth};
  for (const engine::CodeId secret : node.secrets) name.own += Key::of(secret);
  name.relabelled = relabeller.enabled() ? relabeller.key(node.secrets, &name.map) + depth : name.own;
  return name;
}

Cost Lemmas::best(const Name& name) const {
  const std::lock_guard lock(mutex_);
  const auto original = originals_.find(name.relabelled);
  return original == originals_.end() ? 0 : original->second.bound;
}

void Lemmas::adopt(const Name& name) {
  const std::lock_guard lock(mutex_);
  const Original& original = originals_.at(name.relabelled);
  Cost& stated = stated_[name.own];
  if (stated >= original.bound) return;
  stated = original.bound;

  // From the original to the common image, and back from there to this set.
  engine::Relabelling map{};
  std::array<std::uint8_t, engine::kMaxSymbols> back{};
  for (std::size_t i = 0; i < length_; ++i) map.source[name.map.source[i]] = original.map[i];
  for (std::size_t s = 0; s < symbols_; ++s) back[name.map.symbol[s]] = static_cast<std::uint8_t>(s);
  for (std::size_t s = 0; s < symbols_; ++s)
    map.symbol[s] = back[static_cast<std::uint8_t>(original.map[length_ + s])];
  write(text_.relabel(original.number, map));
}

void Lemmas::add(const Name& name, Cost bound, const std::string& line) {
  const std::lock_guard lock(mutex_);
  Cost& stated = stated_[name.own];
  if (stated >= bound) return;  // another thread was quicker
  stated = bound;
  write(line);
  Original& original = originals_[name.relabelled];
  if (original.bound >= bound) return;
  original = {bound, count(), {name.map.source.begin(), name.map.source.begin() + length_}};
  original.map.append(name.map.symbol.begin(), name.map.symbol.begin() + symbols_);
}

void Lemmas::write(const std::string& line) {
  file_.write(std::to_string(++count_));
  file_.write(line);
}

}  // namespace bullpen::strategies::optimal
