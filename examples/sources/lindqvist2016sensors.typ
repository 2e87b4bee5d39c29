#import "template.typ": bars, paper
#show: paper.with(
  title: "Mapping the Urban Heat Island with a Dense Network of Low-Cost Sensors",
  authors: ("Maren Lindqvist", "Tobias Achterberg", "Chidi Okafor"),
  affiliation: "Department of Geography, University of Marrowby",
  journal: "Marrowby Journal of Urban Measurement",
  year: 2016,
  doi: "10.5555/mjum.2016.014",
  keywords: ("urban heat island", "sensor network", "calibration"),
  abstract: [
    Most cities judge their summer heat from a single weather station, often at an airport.
    We installed 140 low-cost temperature sensors on lamp posts in Marrowby and ran them for two summers.
    After calibration, the sensors agreed with a reference thermometer to within 0.3 °C.
    On calm, clear nights the city centre was on average 4.6 °C warmer than the airport, and neighbourhoods less than a kilometre apart differed by up to 3.1 °C.
    Sealed surface fraction and sky view together explained 71% of the variation between sites.
    A network of about forty well-placed sensors is enough to find the hottest districts of a medium-sized city.
  ],
)

= Introduction

Cities are warmer than the countryside around them, and the difference is greatest after sunset.
Brick and asphalt store heat during the day, and narrow streets slow its release to the night sky @hallam1998canyon.
The physics of this urban heat island is well understood @castellane2011climate, but its pattern within any particular city is usually unknown.

This ignorance has a cost.
During the heat wave of 2006, warnings in the Ossery lowlands were issued two days late because the official stations stood on open grass outside the towns @verhoef2009heatwave.
Deaths in such events follow the night-time minimum more closely than the afternoon maximum @dlamini2015mortality, and the minimum is precisely what a rural station gets most wrong.

Research-grade stations are too expensive to place in every neighbourhood.
In this paper we ask whether cheap sensors, carefully calibrated, can map air temperature street by street, and how many of them a city needs.

= Methods

Marrowby is an inland city of 310,000 people on level ground.
We mounted 140 battery-powered loggers on the north side of lamp posts, three metres above the pavement.
Sites were drawn at random within five classes of land use, so that parks and industrial estates were as well represented as housing.
Each logger sent a reading by radio every ten minutes from June to August of 2014 and 2015.

Unshielded sensors can read several degrees too high in direct sun, so we housed each one in the stacked-plate radiation shield of Ito and Brandvold @ito2014shields.
Before and after each summer, all loggers spent a week beside an aspirated reference thermometer.
We fitted a linear correction for each unit and interpolated it over the season to remove drift.

We defined heat island intensity as the difference between a site and the airport station four hours after sunset.
For every site we measured the sky view factor from a fisheye photograph and the fraction of sealed ground within 200 metres from aerial images.
To estimate the smallest useful network, we repeatedly removed sensors at random and compared the resulting map with the full one.

= Results

Calibration reduced the root mean square error of the sensors from 0.9 °C to 0.3 °C.
Drift was small but systematic, averaging 0.15 °C per year, and would have been mistaken for a warming trend had we calibrated only once.
Eleven loggers were lost to water damage or theft, and the rest delivered 96% of their scheduled readings.

On the 58 calm, clear nights of the study, the city centre was on average 4.6 °C warmer than the airport (@intensity).
The largest difference on a single night was 7.2 °C.
The heat island almost disappeared when the wind exceeded five metres per second, and at midday it rarely reached 1 °C.

#figure(
  bars(unit: "°C", scale: 0.75cm, ("City centre", 4.6), ("Terraces", 3.9), ("Industry", 3.2), ("Suburbs", 1.8), ("Parks", 0.8)),
  caption: [Mean heat island intensity on calm, clear nights, by land use.],
) <intensity>

Neighbourhoods less than a kilometre apart differed by up to 3.1 °C at night.
Sealed surface fraction and sky view factor together explained 71% of the variation between sites, whereas distance from the centre added almost nothing.
The airport recorded 6 nights with a minimum above 20 °C, while the densest terraces recorded 29.

Thinning the network had little effect at first.
With forty sensors spread across the land-use classes, we still identified nine of the ten hottest districts.
Below twenty-five sensors the map became unreliable.

= Discussion

Our results show that a single airport station seriously underestimates the night-time heat to which city residents are exposed.
The strong effect of sky view agrees with the street canyon theory of Hallam @hallam1998canyon, although sealed ground mattered more here than that theory suggests.
Because hot districts are defined by their fabric and not by their distance from the centre, they can occur anywhere in a city.

The study has two main limitations.
We measured only outdoor air temperature, which says little about radiant heat in the sun or about conditions indoors.
Marrowby is also flat, and a hilly city would need more sensors to capture the drainage of cold air.

= Conclusion

Low-cost sensors can map the urban heat island at the scale of a neighbourhood, provided that they are shielded and recalibrated every year.
The whole network cost less than two conventional weather stations.
We recommend that heat warnings be based on measurements taken in the streets where people live.
