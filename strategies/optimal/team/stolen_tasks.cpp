#include "strategies/optimal/team/stolen_tasks.hpp"

#include "strategies/optimal/team/packing.hpp"

namespace bullpen::strategies::optimal {

void StolenTasks::set_position(const SearchSpace& space, const Measure& measure, const Node& node) {
  header.measure = static_cast<int>(
      std::ranges::find(space.measures, &measure, [](const auto& own) { return own.get(); }) -
      space.measures.begin());
  header.depth = node.depth;
  header.played = node.played;
  header.most_parts = node.most_parts;
  secrets.assign(node.secrets.begin(), node.secrets.end());
  if (node.allowed == nullptr) return;
  greens = node.allowed->demands.greens();
  letters = node.allowed->demands.letters();
}

Node StolenTasks::node_in(const SearchSpace& space, AllowedGuesses& storage) const {
  if (space.hard_mode) {
    storage.demands = engine::HardMode(space.game.rules().length, greens, letters);
    space.hard_mode->fill(storage);
  }
  return {.secrets = secrets,
          .depth = header.depth,
          .allowed = space.hard_mode ? &storage : nullptr,
          .played = header.played,
          .most_parts = header.most_parts};
}

Team::Bytes StolenTasks::packed() const { return pack(header, guesses, questions, secrets, greens, letters); }

StolenTasks StolenTasks::unpacked(std::string_view bytes) {
  StolenTasks stolen;
  unpack(bytes, stolen.header, stolen.guesses, stolen.questions, stolen.secrets, stolen.greens,
         stolen.letters);
  return stolen;
}

}  // namespace bullpen::strategies::optimal
