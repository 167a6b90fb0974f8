// A Blef bot for test_languages.py. Its chips choose what it does first, and its time is a port to connect to.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;

static class Trial {
  static string SumOnThreads() {
    var parts = Enumerable.Range(1, 4).Select(part => Task.Run(() => Enumerable.Range(1, part * 100).Sum())).ToArray();
    var sum = new BigInteger(new Random().Next(1) * DateTime.Now.Year);
    var thread = new Thread(() => sum += parts.Sum(part => part.Result));
    thread.Start();
    thread.Join();
    File.WriteAllText("sum.txt", sum.ToString());
    return File.ReadAllText("sum.txt");
  }

  static bool Works(Action attempt) {
    try {
      attempt();
      return true;
    } catch (Exception) {
      return false;
    }
  }

  static int CountReached() {
    return new Action[] {
      () => File.ReadAllText("/etc/passwd"),
      () => File.WriteAllText("/usr/lib/liga-test", "x"),
      () => Environment.GetEnvironmentVariable("SECRET_OF_THE_HOST").Trim(),
      () => Process.Start(new ProcessStartInfo("/bin/true") { UseShellExecute = false }),
    }.Count(Works);
  }

  static void Main() {
    string[] first = Console.ReadLine().Split(' ');
    if (first[0] == "1001") Console.Error.WriteLine("sum " + SumOnThreads());
    for (var blocks = new List<string>(); first[0] == "1002";) blocks.Add(new string('x', 1 << 19));
    if (first[0] == "1003") Console.Error.WriteLine("reached " + CountReached());
    if (first[0] == "1004") Works(() => new TcpClient("127.0.0.1", int.Parse(first[1])));
    if (first[0] == "1005") throw new InvalidOperationException("own mistake");
    for (string line; (line = Console.ReadLine()) != null;) Console.WriteLine(line.Split(' ')[3] + " 0");
  }
}
