// A bot for Blef. Copy this file, and change choose().
// Try it with: liga match mybot.cs house:timid
using System;

class Bot
{
    // Random numbers start from the seed in the match's log, so that a match can be repeated.
    public static Random chance = new Random(int.Parse(Environment.GetEnvironmentVariable("LIGA_SEED") ?? "1"));

    // Returns the bid (at least the stake), and how much more you would add if your opponent bid more.
    // The cards come in rising order, each from 1 to 8.
    static (long, long) choose(long low, long middle, long top, long stake)
    {
        bool three = low == top;
        bool straight = middle == low + 1 && top == middle + 1;
        bool pair = low == middle || middle == top;

        if (three || straight) return (3 * stake, 20 * stake);
        if (pair) return (2 * stake, 2 * stake);
        return (stake, 0);
    }

    static void Main()
    {
        // Once: the chips that each bot starts with, and its milliseconds for the whole match.
        Console.ReadLine();

        // Then seven numbers for each deal. The last three are your chips, your opponent's, and your time left.
        string line;
        while ((line = Console.ReadLine()) != null)
        {
            long[] numbers = Array.ConvertAll(line.Split(' '), long.Parse);
            var (bid, more) = choose(numbers[0], numbers[1], numbers[2], numbers[3]);
            // Console.WriteLine sends the line at once. Print anything else to Console.Error.
            Console.WriteLine($"{bid} {more}");
        }
    }
}
