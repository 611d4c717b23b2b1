namespace Weather;

public record Reading(int Hour, double Celsius);

public class Station(string name)
{
    private readonly List<Reading> _readings = [];

    public string Name { get; } = name;

    public void Record(int hour, double celsius) => _readings.Add(new Reading(hour, celsius));

    public double NightAverage()
    {
        var night = _readings.Where(reading => reading.Hour >= 22 && reading.Hour < 6);
        return night.Average(reading => reading.Celsius);
    }
}
