#import "template.typ": paper
#show: paper.with(
  title: "A Fast Energy Balance Model for Comparing City-Wide Cooling Strategies",
  authors: ("Tereza Novak", "Emeka Thorsby", "Lucía Quispe", "Wen Kuang"),
  affiliation: "Institute for Computational Planning, Vellmark",
  journal: "Vellmark Letters in City Simulation",
  year: 2023,
  doi: "10.5555/vlcs.2023.112",
  columns: 1,
  style: "chicago-author-date",
  keywords: ("urban climate model", "simulation", "scenario analysis", "planning"),
  abstract: [
    Planners must choose between cooling measures that have only been tested separately and in different cities.
    We present Swelter, an energy balance model that simulates a whole summer for a city at 100-metre resolution in four minutes on a laptop.
    Validated against a dense sensor network, the model predicts night-time air temperature with an error of 0.7 °C.
    Combining trees, reflective roofs and irrigation cools the afternoon by 2.1 °C, about a fifth less than the sum of their separate effects.
    Directing a fixed budget to the hottest districts removes more than twice as much heat exposure as spreading it evenly.
  ],
)

= Introduction

Field experiments have established what individual cooling measures can do.
Street trees lower afternoon air temperature by nearly two degrees once canopy cover exceeds 40% @okafor2018trees.
Reflective coatings cool top-floor flats, although soiling removes a third of the benefit within three years @ferreira2019roofs.
Deficit irrigation preserves most of the cooling effect of a park with half the water @haddad2021irrigation.
No city, however, can run an experiment to learn how these measures interact when they are applied everywhere.

Simulation can fill the gap, but fluid dynamics models need days of supercomputer time for a single district.
Planners need to compare hundreds of options, and they need to know who benefits, since low-income neighbourhoods tend to have the fewest trees and the hottest nights @quispe2022equity.
We describe a model that is simple enough to search over many plans and accurate enough to rank them.

= Methods

Swelter divides a city into cells of 100 metres and represents each as an idealised street canyon, following the radiation scheme of #cite(<hallam1998canyon>, form: "prose").
At every time step it solves the energy balance of roofs, walls, roads and vegetation, using standard thermal properties for building materials @castellane2011climate.
A single-layer soil reservoir limits evaporation, and heat is carried between cells by the prevailing wind.
The only inputs are building heights, land cover and hourly weather from one rural station.

We validated the model against the 140-sensor Marrowby network of #cite(<lindqvist2016sensors>, form: "prose"), fitting four free parameters on the first summer and testing on the second.
We then simulated three measures, alone and together: raising street canopy to 40%, coating all flat roofs, and watering all parks.
Coated roofs were given the aged albedo of 0.58 measured by #cite(<ferreira2019roofs>, form: "prose").
We left out reflective pavements because they increase the radiant load on pedestrians @albrecht2017pavements.

Heat exposure was counted as the number of person-nights with an estimated bedroom temperature above 24 °C, the threshold at which sleep begins to shorten @raman2020sleep.
Finally, a greedy search allocated a fixed budget among the cells so as to minimise this exposure.
We repeated every scenario 200 times with perturbed parameters to estimate uncertainty.

= Results

On the test summer, the model predicted air temperature with a root mean square error of 0.7 °C at night and 1.0 °C by day.
It correctly identified eight of the ten hottest districts.
Errors were largest near the river and in the industrial estates, where waste heat is poorly known.
A simulation of the whole summer took four minutes on a laptop.

Trees gave the largest cooling in the afternoon, whereas reflective roofs gave the largest cooling at night (@scenarios).
Applied together, the three measures lowered the mean afternoon temperature by 2.1 °C, about a fifth less than the sum of their separate effects.
The shortfall arises because the measures compete for the same energy: a lawn that is shaded, for example, evaporates less water.

#figure(
  table(
    columns: 4,
    align: (left, center, center, center),
    table.header[Scenario][Afternoon (°C)][Night (°C)][Exposure removed],
    [Street trees], [1.4], [0.1], [6%],
    [Reflective roofs], [0.7], [0.5], [21%],
    [Park irrigation], [0.5], [0.2], [5%],
    [All three], [2.1], [0.7], [28%],
  ),
  caption: [Simulated city-wide cooling and reduction in night-time heat exposure.],
) <scenarios>

Where the money was spent mattered as much as what it bought.
A budget sufficient to treat one fifth of the city removed 6% of heat exposure when spread evenly, and 14% when directed to the hottest and most densely populated districts.
Targeting was better than uniform spending in all 200 runs.

= Discussion

The simulations show that the benefits of cooling measures cannot simply be added together.
Plans that sum the results of separate field studies will promise more cooling than they deliver.
The measures nevertheless complement each other, because trees protect people outdoors by day and roofs protect them indoors at night.

The model does not resolve airflow around individual buildings and should not be used to design a single street.
It has been validated in only one flat, inland city, and it omits sea breezes.
Moreover, even the combined scenario would have offset only a third of the excess temperature of the 2006 heat wave @verhoef2009heatwave, so warning systems and care for vulnerable residents remain essential.

= Conclusion

A simple energy balance model can reproduce the temperature pattern of a city well enough to compare cooling strategies in minutes.
The best plans mix several measures and concentrate them where heat and population coincide.
Future work will couple the model to projections of climate and tree growth.
