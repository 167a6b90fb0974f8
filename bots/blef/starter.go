// A bot for Blef. Copy this file, and change choose().
// Try it with: liga match mybot.go house:timid
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
)

// Random numbers start from the seed in the match's log, so that a match can be repeated.
var seed, _ = strconv.ParseInt(os.Getenv("LIGA_SEED"), 10, 64)
var chance = rand.New(rand.NewSource(seed))

// Returns the bid (at least the stake), and how much more you would add if your opponent bid more.
// The cards come in rising order, each from 1 to 8.
func choose(low, middle, top, stake int) (int, int) {
	three := low == top
	straight := middle == low+1 && top == middle+1
	pair := low == middle || middle == top

	if three || straight {
		return 3 * stake, 20 * stake
	}
	if pair {
		return 2 * stake, 2 * stake
	}
	return stake, 0
}

func main() {
	input := bufio.NewReader(os.Stdin)
	// Once: the chips that each bot starts with, and its milliseconds for the whole match.
	var chips, timeMs int
	fmt.Fscan(input, &chips, &timeMs)

	// Then seven numbers for each deal.
	for {
		var low, middle, top, stake, myChips, theirChips, timeLeftMs int
		if _, err := fmt.Fscan(input, &low, &middle, &top, &stake, &myChips, &theirChips, &timeLeftMs); err != nil {
			return
		}
		// fmt.Println sends the line at once. Print anything else to os.Stderr.
		fmt.Println(choose(low, middle, top, stake))
	}
}
