namespace Weather;

public static class FrostReport
{
    public static void Write(TextWriter output, IEnumerable<Station> stations)
    {
        foreach (var station in stations)
        {
            output.WriteLine(Describe(station));
        }
    }

    private static string Describe(Station station)
    {
        var average = station.NightAverage();
        return $"{station.Name}: {average:F1} C{(average < 0 ? ", frost" : "")}";
    }
}
