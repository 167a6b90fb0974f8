import java.util.Random;
import java.util.Scanner;

/**
 * A bot for Blef. Copy this file, and change choose().
 * Try it with: liga match Starter.java house:timid
 */
public class Starter {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  static final Random CHANCE = new Random(Long.parseLong(System.getenv().getOrDefault("LIGA_SEED", "1")));

  /** The bid is at least the stake. The raise is how much more you would add if your opponent bid more. */
  record Reply(int bid, int raise) {}

  /** The cards come in rising order, each from 1 to 8. */
  static Reply choose(int low, int middle, int top, int stake) {
    boolean three = low == top;
    boolean straight = middle == low + 1 && top == middle + 1;
    boolean pair = low == middle || middle == top;

    if (three || straight) {
      return new Reply(3 * stake, 20 * stake);
    }
    if (pair) {
      return new Reply(2 * stake, 2 * stake);
    }
    return new Reply(stake, 0);
  }

  /** Plays until the input ends. */
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    // Once: the chips that each bot starts with, and its milliseconds for the whole match.
    int chips = in.nextInt();
    int timeMs = in.nextInt();

    // Then seven numbers for each deal.
    while (in.hasNextInt()) {
      int low = in.nextInt();
      int middle = in.nextInt();
      int top = in.nextInt();
      int stake = in.nextInt();
      int myChips = in.nextInt();
      int theirChips = in.nextInt();
      int timeLeftMs = in.nextInt();
      Reply reply = choose(low, middle, top, stake);
      // System.out sends each line at once. Print anything else to System.err.
      System.out.println(reply.bid() + " " + reply.raise());
    }
  }
}
