namespace Weather;

public static class Program
{
    public static void Main()
    {
        var valley = new Station("Valley");
        valley.Record(23, -1.5);
        valley.Record(4, -3.0);
        valley.Record(13, 6.5);

        Console.WriteLine("Frost report");
        FrostReport.Write(Console.Out, [valley]);
    }
}
