#include "strategies/optimal/proof/prover.hpp"

#include <algorithm>
#include <stdexcept>

#include "strategies/optimal/recursion/tasks.hpp"

namespace bullpen::strategies::optimal {
namespace {

// A code as one number, which fits where there is a symmetry.
std::uint64_t number_of(const engine::CodeList& list, const engine::Code& code) {
  std::uint64_t number = 0;
  for (int i = 0; i < list.length; ++i) number = number * list.alphabet.size() + code[i];
  return number;
}

}  // namespace

// What one part gives towards refuting a guess. Each bound is at least the one before.
struct Prover::Claim {
  Node node;
  Lemmas::Name name;
  Cost free;     // the checker finds this by itself
  Cost written;  // a lemma has this, perhaps under other labels
  Cost wanted;
};

Prover::Prover(Solver& oracle, bool infeasible, const ProofText& text, Lemmas& lemmas)
    : oracle_(oracle),
      measure_(oracle.measure()),
      infeasible_(infeasible),
      text_(text),
      lemmas_(lemmas),
      space_(oracle.space()),
      scans_(spare_bytes(space_.table, space_.control) / 4),
      tools_(std::cref(space_), std::cref(measure_)) {
  const engine::CodeList& list = space_.game.source().codes();
  for (engine::CodeId id = 0; space_.game.symmetry_group() != nullptr && id < space_.game.guess_count(); ++id)
    guesses_.emplace(number_of(list, list.codes[id]), id);
}

engine::CodeId Prover::image_of(const engine::CodeList& list, const engine::Relabelling& map,
                                engine::CodeId guess) const {
  engine::Code image{};
  for (int i = 0; i < list.length; ++i) image[i] = map.symbol[list.codes[guess][map.source[i]]];
  return guesses_.at(number_of(list, image));
}

// A proof may use only the symmetries that it spells out, so the scanner lists every guess.
Prover::Tools::Tools(const SearchSpace& space, const Measure& measure)
    : scanner(Scanner::make(space, measure, Pruning{.symmetry = false}.by_counting_alone())),
      relabeller(space.game) {}

// A depth that limits nothing is dropped, so that one lemma serves for all such depths.
Node Prover::simplified(Node node) const {
  node.depth = measure_.binding_depth(node);
  return node;
}

void Prover::prove_root(const Node& root, Cost bound) {
  const Solver::Lease worker(oracle_);
  if (measure_.count(root).cost >= bound) return;
  if (root.forced) return refute(*worker, root, *root.forced, bound);
  const Node node = simplified(root);
  prove(*worker, node, Lemmas::name_of(node, tools_.local().relabeller), bound);
}

// Of the guesses that the checker will try, the first of each class, those that neither counting nor the
// sieve refutes.
std::vector<engine::Column> Prover::open_guesses(const Node& node, Cost bound,
                                                 std::vector<engine::Relabelling>& symmetries) {
  const engine::Game& game = space_.game;
  const engine::ResponseTable& table = space_.table;
  Tools& tools = tools_.local();
  std::vector<Candidate> candidates;
  tools.scanner->list_candidates(node, 0, bound, candidates);
  if (candidates.size() > 1 && tools.relabeller.enabled()) {
    engine::Symmetry symmetry;
    tools.relabeller.find_symmetry(node.secrets, symmetry);
    symmetries = symmetry.generators(static_cast<int>(game.source().codes().alphabet.size()));
  }
  if (!symmetries.empty()) {
    std::sort(candidates.begin(), candidates.end(), [&](const Candidate& a, const Candidate& b) {
      return game.codes()[table.guess_at(a.guess)] < game.codes()[table.guess_at(b.guess)];
    });
    const engine::CodeList& list = game.source().codes();
    std::vector<bool> seen(game.guess_count());
    std::vector<engine::CodeId> open;
    std::size_t kept = 0;
    for (const Candidate& candidate : candidates) {
      const engine::CodeId guess = table.guess_at(candidate.guess);
      if (seen[guess]) continue;
      candidates[kept++] = candidate;
      seen[guess] = true;
      for (open = {guess}; !open.empty();) {
        const engine::CodeId next = open.back();
        open.pop_back();
        for (const engine::Relabelling& map : symmetries) {
          const engine::CodeId image = image_of(list, map, next);
          if (!seen[image]) open.push_back(image);
          seen[image] = true;
        }
      }
    }
    candidates.resize(kept);
  }
  std::vector<SievedGuess> unused;
  tools.scanner->sieve(node, bound, candidates, unused);
  // The best guesses need the strongest lemmas, which the others can then use.
  std::sort(candidates.begin(), candidates.end());
  std::vector<engine::Column> guesses;
  guesses.reserve(candidates.size());
  for (const Candidate& candidate : candidates) guesses.push_back(candidate.guess);
  return guesses;
}

void Prover::prove(Worker& worker, const Node& node, const Lemmas::Name& name, Cost bound) {
  if (lemmas_.best(name) >= bound) return lemmas_.adopt(name);
  oracle_.space().heartbeat();
  const Cost ceiling = infeasible_ ? 0 : measure_.ceiling(node);
  bound = std::min(bound, ceiling + 1);

  std::vector<engine::Relabelling> symmetries;
  const std::vector<engine::Column> guesses = open_guesses(node, bound, symmetries);
  const auto refute_one = [&](Worker& own, std::size_t i) { refute(own, node, guesses[i], bound); };
  if (node.size() >= tuning::kLeastSecretsForThreads) {
    run_tasks(oracle_, guesses.size(), refute_one);
  } else {
    for (std::size_t i = 0; i < guesses.size(); ++i) refute_one(worker, i);
  }
  if (bound > ceiling) bound = kImpossible;
  lemmas_.add(name, bound,
              text_.cases(node.secrets, infeasible_ ? node.depth - 1 : node.depth, bound, symmetries));
}

// Without groups, a scan takes long enough that its result is worth storing.
Bound Prover::scan(Scanner& scanner, const Node& node, Cost enough) {
  if (space_.groups) return scanner.scan(node, enough);
  const Key key = key_of_secrets(node, &tools_.local().relabeller) + Key::of(Key::Tag::measure, node.depth);
  const std::optional<Bound> known = scans_.find(key);
  if (known && (known->stage >= Stage::scanned || known->cost >= enough)) return *known;
  const Bound bound = scanner.scan(node, enough);
  scans_.store(key, bound, node.size());
  return bound;
}

// Sets each part's bound to one that needs no lemma, and returns what is still missing.
Cost Prover::look_ahead(Split& split, Cost missing) {
  for (Part& part : split.parts()) {
    part.bound = measure_.count(split.loose_child(part));
    missing -= part.bound.cost;
  }
  Scanner& scanner = *tools_.local().scanner;
  for (const bool closely : {false, true}) {
    for (Part& part : split.parts()) {
      if (missing <= 0) return missing;
      if (part.bound.stage >= Stage::scanned) continue;
      const Node child = split.loose_child(part);
      if (!scanner.scans_quickly(child)) continue;
      const Cost before = part.bound.cost;
      part.bound.raise(closely ? scan(scanner, child, before + missing) : scanner.glance(child));
      missing -= part.bound.cost - before;
    }
  }
  return missing;
}

// Raises the claims to true bounds that are enough, preferring those that the search has proved.
Cost Prover::ask_oracle(Worker& worker, const Node& node, engine::Column guess, Cost bound,
                        std::vector<Claim>& claims, Cost missing) {
  const auto raise = [&](Claim& claim, Cost cost) {
    missing -= std::max<Cost>(0, cost - claim.wanted);
    claim.wanted = std::max(claim.wanted, cost);
  };
  const auto recall = [&] {
    for (Claim& claim : claims) raise(claim, worker.cached().quick_bound(claim.node).cost);
  };
  recall();
  if (missing > 0 && node.size() >= tuning::kLeastSecretsForThreads) {
    worker.try_guess(node, guess, bound);
    recall();
  }
  for (std::size_t i = 0; i < claims.size() && missing > 0; ++i) {
    Claim& claim = claims[measure_.tactics().largest_part_first ? i : claims.size() - 1 - i];
    raise(claim, worker.solve(claim.node, claim.wanted + missing));
  }
  if (missing > 0) throw std::logic_error("a guess beats a bound that the search had proved");
  return missing;
}

void Prover::refute(Worker& worker, const Node& node, engine::Column guess, Cost bound) {
  Split split(space_);
  split.assign(node, guess);
  Cost missing = look_ahead(split, bound - measure_.charge(node));

  std::vector<Claim> claims;  // the largest part first
  for (Part& part : split.parts()) {
    if (missing <= 0) break;
    if (part.bound.exact()) continue;
    const Node child = simplified(split.loose_child(part));
    const Lemmas::Name name = Lemmas::name_of(child, tools_.local().relabeller);
    const Cost written = std::max(part.bound.cost, lemmas_.best(name));
    claims.push_back({child, name, part.bound.cost, written, written});
    missing -= written - part.bound.cost;
  }
  if (missing > 0) missing = ask_oracle(worker, node, guess, bound, claims, missing);

  // The wanted bounds may add up to more than the refutation needs. That surplus is taken off them as a
  // discount, from the largest part on, since its bound is the dearest to prove.
  for (Claim& claim : claims) {
    const Cost discount = std::min(-missing, claim.wanted - claim.written);
    claim.wanted -= discount;
    missing += discount;
  }
  for (const Claim& claim : claims) {
    if (claim.wanted > claim.free) prove(worker, claim.node, claim.name, claim.wanted);
  }
}

}  // namespace bullpen::strategies::optimal
