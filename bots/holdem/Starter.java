// A bot for Texas Hold'em. Copy this file, and change choose().
// Try it with: liga match Starter.java house:rock house:caller --game holdem
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

public class Starter {
  // Random numbers start from the seed in the match's log, so that a match can be repeated.
  static final Random CHANCE = new Random(Long.parseLong(System.getenv().getOrDefault("LIGA_SEED", "1")));

  // The ranks are your two, then the board's. Answer check, call, raise N (on top of the call), all_in or fold.
  static String choose(List<String> ranks, int owed, int pot, int blind) {
    boolean pair = Collections.frequency(ranks, ranks.get(0)) > 1 || Collections.frequency(ranks, ranks.get(1)) > 1;
    if (pair && owed == 0) {
      return "raise " + pot / 2;
    }
    return owed <= (pair ? 5 : 1) * blind ? "call" : "fold";
  }

  public static void main(String[] args) throws IOException {
    Socket wire =
        new Socket(args[0], Integer.parseInt(args[1]), InetAddress.getByName(args[2]), Integer.parseInt(args[3]));
    wire.getOutputStream().write(("reg: " + args[4] + " starter \n").getBytes());
    BufferedReader input = new BufferedReader(new InputStreamReader(wire.getInputStream()));

    List<String> ranks = new ArrayList<>();
    String block = "";
    int blind = 0;
    int topBet = 0;
    int ownBet = 0;
    for (String line = input.readLine(); line != null && !line.startsWith("game-over"); line = input.readLine()) {
      String[] words = line.split(" ");
      if (words[0].contains("/")) {
        block = words[0];
      } else if (block.equals("seat/")) {
        ranks.clear();
        topBet = 0;
        ownBet = 0;
      } else if (block.equals("blind/")) {
        blind = Integer.parseInt(words[1]);
      } else if (List.of("hold/", "flop/", "turn/", "river/").contains(block)) {
        ranks.add(words[1]);
      } else if (block.equals("inquire/") && words[0].equals("total")) {
        String reply = choose(ranks, topBet - ownBet, Integer.parseInt(words[2]), blind);
        wire.getOutputStream().write((reply + " \n").getBytes());
      } else if (block.equals("inquire/")) {
        int bet = Integer.parseInt(words[3]);
        topBet = Math.max(topBet, bet);
        ownBet = words[0].equals(args[4]) ? bet : ownBet;
      }
    }
  }
}
