#pragma once

#include <cstddef>

// The numbers that were tuned for the search's speed. None of them changes an optimum: they decide the order
// of the work, and which of the equally good trees comes out. They come from timing numeric games and Wordle,
// so time a change with scripts/race.
namespace bullpen::strategies::optimal::tuning {

// Estimates

// An estimate is held in this many parts of a guess, so that sets of similar sizes get different ones.
inline constexpr int kEstimateUnit = 16;
// Good guesses use far fewer replies than there are: about this many times the cube root of their number.
inline constexpr double kUsefulRepliesFactor = 3;

// Under weights and costs, a guess's estimate is its likely cost as a share of the most that it could be,
// plus its estimated average of guesses times this.
inline constexpr double kShareOfTotalInEstimate = 1e-5;
// A set for which further guesses seem to cost nothing still gets a small quota and margin.
inline constexpr double kLeastStepCost = 0.01;

// The narrow search

// The width that gives the exact search its first limits. In a game of seconds, a wider one costs more than
// tighter limits save.
inline constexpr int kOpeningWidth = 2;
// Longer searches double it while that gains something, up to these. Without symmetry the exact search is far
// dearer against a narrow one, and so is a loose first tree.
inline constexpr int kWidestWithoutSymmetry = 32;
inline constexpr int kWidestInLargeGame = 4;
// From this many secrets on, a numeric game takes minutes at least.
inline constexpr std::size_t kSecretsOfLargeGame = 14'000;
// A single position gets a narrow search first from this size on, and the wider ones from the second.
inline constexpr std::size_t kLeastSecretsForOpening = 100;
inline constexpr std::size_t kLeastSecretsForWideOpening = 1000;
// On the way to a width that the user asked for, each search is this many times as wide as the last,
// so that a run that is stopped has a good tree.
inline constexpr int kWideningFactor = 4;
// Up to this size, a set lists only the guesses whose bounds are close to the best, which is far quicker.
// In larger sets a bound says too little about a guess.
inline constexpr std::size_t kMostSecretsForMargin = 128;
// "Close" grows by one guess for this many secrets.
inline constexpr std::size_t kSecretsForEachMargin = 16;

// A ranking first gives this many guesses, and two more for each row, a total from the narrow search. That
// makes its limit nearly tight from the start.
inline constexpr std::size_t kGuessesRankedNarrowly = 6;
inline constexpr std::size_t kMostGuessesRankedNarrowly = 64;

// The lower bound

// It climbs towards the first tree's total in steps of this many percent of the way. Each step costs about
// three times the last, and half the way a few percent of the whole search.
inline constexpr int kPercentEachStep = 8;
inline constexpr int kSteps = 4;
inline constexpr int kStepsInLargeGame = 7;
// In a large game each narrow search takes long too, so this many steps are taken after each of them.
inline constexpr int kStepsBetweenWidths = 2;

// Refuting a guess

// Up to this size, one of a set's own secrets nearly always settles it, sooner than the groups would.
inline constexpr std::size_t kMostSecretsToSkipGroups = 5;
// Trying a set's own secrets takes time in the square of its size, and above this it seldom settles the set.
inline constexpr std::size_t kMostSecretsToTryOwn = 24;
// Where groups make scans cheap, a key costs more than the scan of a set that is smaller than this.
inline constexpr std::size_t kLeastSecretsToRememberScan = 16;
// With this many groups, glances and scans are dear and parts often come again. A task then notes the bounds
// of so many small parts, and every scan is remembered.
inline constexpr std::size_t kLeastGroupsForRecentParts = 400;
inline constexpr std::size_t kRecentParts = 2048;
inline constexpr std::size_t kMostSecretsOfARecentPart = 64;
// A part's headroom is the gap between its estimate and its size bound, less this, and at least the next.
inline constexpr double kGapThatAScanCloses = 6;
inline constexpr double kLeastGap = 0.05;
// Large parts are dear to search, so they are asked for less: the gap counts only to this power.
inline constexpr double kHeadroomPower = 0.4;
// Further rounds hardly move the level that all parts are to reach.
inline constexpr int kRoundsToFindLevel = 3;
// A quota is rounded up from this on. Searching a small part for less gains too little.
inline constexpr double kLeastQuota = 0.5;
// Up to this size, trying a set's own secrets one by one is quicker than laying them out for the kernels.
inline constexpr std::size_t kMostSecretsToScoreSingly = 6;
// Under weights, a set is charged for overfull parts only if it has more secrets than this many of those. And
// a scan looks for an ending only in a set that has at most so many secrets more than its most parts.
inline constexpr int kPartsWorthASecondCharge = 4;
inline constexpr std::size_t kMostPairsInAnEnding = 2;
// From this size on, a set's parts may be large enough for its most parts to matter.
inline constexpr std::size_t kLeastSecretsForMostParts = 12;
// Below this size, comparing all pairs of secrets is quicker than the sorted table.
inline constexpr std::size_t kLeastSecretsForSortedTable = 24;

// The sieve

// The best guesses by their estimates are tried before it, so that it works with a tight limit.
inline constexpr std::size_t kGuessesBeforeSieve = 2;
// Its table takes about as long to make as this many guesses take to try, by where its columns come from.
inline constexpr std::size_t kGuessesWorthOwnSecrets = 6;
inline constexpr std::size_t kGuessesWorthGroups = 16;
inline constexpr std::size_t kGuessesWorthGuesses = 48;
// It gives up on a set if it raises none of the first so many bounds.
inline constexpr std::size_t kGuessesToGainOnce = 8;
// Without groups, its table holds at least this many guesses that cannot win.
inline constexpr std::size_t kOtherGuessesInSieve = 64;
// A part's best guess seldom leaves a large part of its own, unless the part is this many times as large.
inline constexpr int kLargePartsWorthCounting = 4;

// Listing guesses

// Up to this size, a set's best guess is usually among those with the very best bound. So those are listed
// and tried first, and the rest often need no listing.
inline constexpr std::size_t kMostSecretsForTwoLists = 48;
// Up to this size, few guesses make enough parts, so it pays to find those before any part is counted.
inline constexpr std::size_t kMostSecretsToListByParts = 32;
// The guess that reaches a known cost is nearly always among the first so many.
inline constexpr std::size_t kSortedCandidates = 8;
// Finding a small set's symmetry costs more than trying a few guesses twice. So it is found at once for sets
// of this size, and for smaller ones when this many guesses are listed.
inline constexpr std::size_t kLeastSecretsForSymmetry = 24;
inline constexpr std::size_t kLeastGuessesForSymmetry = 16;
// Measuring a tile of 64 guesses costs about as much as measuring this many one by one, where kernels count
// the replies and where they are too many for that.
inline constexpr int kGuessesWorthATile = 4;
inline constexpr int kGuessesWorthAnUncountedTile = 16;
// Sorting the guesses takes about as long as a few lists for all the secrets, which a small game never
// repays.
inline constexpr std::size_t kLeastSecretsToSortGuesses = 100;
// The whole lists of sets that are too large for a margin are kept, in this much memory at most.
inline constexpr std::size_t kMostBytesOfLists = std::size_t{16} << 20;
// A lower bound for the progress line and for a stopped run looks into the parts of this many guesses.
inline constexpr std::size_t kGuessesForLowerBound = 48;

// Families of look-alike words

// The bound for look-alikes is worked out if no guess takes out more than one in so many secrets, or more
// than the second number.
inline constexpr std::size_t kLookAlikesForEachTakenOut = 4;
inline constexpr std::size_t kMostLookAlikesTakenOut = 8;
// Smaller families hardly ever decide a worst case.
inline constexpr std::size_t kLeastInAFamily = 5;
// The rows of a table are compared on a sample of its columns, whose matches a byte counts. That takes time
// in the square of their number.
inline constexpr std::size_t kColumnsThatCompareRows = 224;
inline constexpr std::size_t kMostRowsForFamilies = 8192;
inline constexpr std::size_t kMostRowsInAFamily = 12;
// Only the largest are kept, and only if there is this much memory to spare for each.
inline constexpr std::size_t kMostFamilies = 64;
inline constexpr std::size_t kBytesEachFamily = std::size_t{1} << 20;
// One question gets this many looks at a split, about a tenth of a second, and the answers are forgotten once
// there are this many.
inline constexpr std::size_t kStepsForAFamily = std::size_t{1} << 24;
inline constexpr std::size_t kMostSubsetsOfAFamily = std::size_t{1} << 13;

// Threads

// Smaller sets are done sooner than another thread could join in.
inline constexpr std::size_t kLeastSecretsForThreads = 48;
// From this many on, a search does some more work in all, so that fewer steps wait for one another.
inline constexpr int kManyThreads = 8;
// Then the parts of a set of this size are asked for their quotas side by side, in two waves. The first holds
// the small parts, with up to this share of the secrets.
inline constexpr std::size_t kLeastSecretsForWaves = 200;
inline constexpr double kShareOfFirstWave = 0.3;
// A task of a listing compares about this many secrets with a tile of guesses each.
inline constexpr std::size_t kTileRowsForATask = 4096;
// A heartbeat is due after this much work, which takes about a millisecond. Trying a guess counts its
// secrets, and something for the guess itself.
inline constexpr std::size_t kWorkForEachHeartbeat = 1 << 15;
inline constexpr std::size_t kWorkOfAGuess = 16;
// Scans and listings call it too, after comparing this many secrets with a tile of guesses each. That takes
// from a fraction of a millisecond with a stored table to 50 ms without one.
inline constexpr std::size_t kTileRowsForEachHeartbeat = std::size_t{1} << 17;
// Without a stored table, weighing one guess counts as so many tiles.
inline constexpr std::size_t kTilesForAScoredGuess = 4;
// A stopped run may spend this long on its last lower bound.
inline constexpr double kSecondsForLastBound = 0.2;
// The same for all the positions of a review together.
inline constexpr double kSecondsForLastBounds = 0.5;
// The most memory in which a task lays out a set for scoring.
inline constexpr std::size_t kMostBytesOfSecrets = std::size_t{1} << 20;
// Buffers are kept for the next task, unless they have room for more guesses than this: then memory matters
// more.
inline constexpr std::size_t kMostGuessesKept = std::size_t{1} << 16;

// Teams

// The bounds of sets of this size are sent to the other processes. The size grows by one for every so many
// processes, which keeps down what each has to read.
inline constexpr int kLeastSecretsToShare = 3;
inline constexpr int kProcessesForEachSecretMore = 8;
// Each update goes to every process, so a larger team sends them more seldom.
inline constexpr int kUpdateMicrosecondsForEachProcess = 250;
// Tasks that are newer than this cannot be stolen, for they may be done here before a thief could answer.
inline constexpr int kMicrosecondsBeforeStealing = 200;
// An idle thread sleeps this long between looks for messages, so that it leaves its core to others.
inline constexpr int kIdleMicroseconds = 50;
// A thief gets one question more for every so many tasks that came before.
inline constexpr std::size_t kTasksForEachQuestionStolen = 64;

// Shards. All shards of one search must agree on these, which merging checks.

// A root with this many guesses, in all and for each shard, can be dealt out by its own guesses.
inline constexpr int kLeastRootGuesses = 64;
inline constexpr int kLeastRootGuessesForEachShard = 4;
// The first tree's own guess at a large set is about a third of all the work. With more shards than this,
// it is divided further, at sets that hold at least one in so many of the secrets.
inline constexpr int kMostShardsWithoutDividing = 4;
inline constexpr std::size_t kDividedOneIn = 8;
// The totals of a search of width 1 are too high by up to one in this many.
inline constexpr int kGreedyErrorOneIn = 100;
// A set with more guesses than this has only light ones, which are dealt round and round.
inline constexpr std::size_t kMostHeavyGuesses = 100;

// Games that take seconds at most. The limits err towards "no".

// Symmetry and groups make a numeric game, and every position in it, far easier than its size suggests.
// These are the most codes, by their length. Long codes without repeats are mostly anagrams of each other,
// and leave many guesses nearly as good as the best.
inline constexpr std::size_t kQuickBullsCodes[] = {0, 255, 1500, 2800, 5100, 2600, 750, 0};
inline constexpr std::size_t kQuickMastermindCodes[] = {0, 255, 1500, 2800, 5100, 3200, 4100, 2200};
// The pool `any` adds guesses but no secrets, so up to this length it may have twice as many codes.
inline constexpr int kQuickLengthWithAnyGuess = 4;
// Hard mode has no symmetry.
inline constexpr std::size_t kQuickHardModeCodes = 1500;
// Weights and costs make a search about ten times slower, and far more if they leave no symmetry.
inline constexpr std::size_t kQuickSecretsWithCosts = 1300;
inline constexpr std::size_t kQuickSecretsWithAnyWeights = 300;
// In any other game it is the secrets that are left that count. A reply of one count tells little, so trees
// are deep and bounds weak; a mark for each position tells much.
inline constexpr std::size_t kQuickSecretsWithOneCount = 24;
inline constexpr std::size_t kQuickSecretsWithMarks = 300;
// Families such as bill, fill, hill… leave the bounds far below the truth, so a hundred words can take longer
// than all 5040 numbers, unless there are few guesses to try.
inline constexpr std::size_t kQuickWords = 40;
inline constexpr std::size_t kQuickWordPairs = 10'000;
// A table, or a game with the ending `known`, is tried for about half a second, unless even making it takes
// long.
inline constexpr int kHeartbeatsOfATrial = 1000;
inline constexpr std::size_t kMostCellsForATrial = std::size_t{1} << 23;
// Numbers, in a game of up to this length and this many codes, and in a larger one.
inline constexpr int kMediumGameLength = 5;
inline constexpr std::size_t kMediumGameCodes = 20'000;
inline constexpr std::size_t kQuickNumbersInMediumGame = 300;
inline constexpr std::size_t kQuickNumbersInLargeGame = 100;

}  // namespace bullpen::strategies::optimal::tuning
