#import "template.typ": paper
#show: paper.with(
  title: "Street Tree Canopy and Afternoon Heat Stress for Pedestrians",
  authors: ("Chidi Okafor", "Helena Voskuijlen", "Maren Lindqvist"),
  affiliation: "School of Landscape Studies, Tessingham Polytechnic",
  journal: "Annals of Town Forestry and Shade",
  year: 2018,
  doi: "10.5555/atfs.2018.203",
  style: "apa",
  keywords: ("street trees", "canopy cover", "shade", "thermal comfort"),
  abstract: [
    Cities plant trees to relieve summer heat, but have little guidance on how much canopy a street needs.
    We measured air temperature and radiant heat along 64 streets in Tessingham on 21 hot afternoons.
    Tree shade lowered the mean radiant temperature experienced by pedestrians by 17 °C.
    The effect on air temperature was nonlinear: it was slight below 30% canopy cover and reached 1.9 °C above 40%.
    At night, closed canopies kept narrow streets 0.4 °C warmer.
    Planting should aim for continuous shade on selected walking routes instead of scattering trees evenly across a city.
  ],
)

= Introduction

A person walking along a summer street is heated by the air, by the sun and by every warm surface in view.
On clear days, mean radiant temperature predicts discomfort far better than air temperature does @petrakis2012radiant.
Trees act on both quantities, since their crowns intercept sunlight and their leaves cool the air by transpiration @castellane2011climate.

Most evidence for cooling by vegetation comes from parks.
Using a dense network of low-cost sensors, #cite(<lindqvist2016sensors>, form: "prose") found that parks stayed almost four degrees cooler than the city centre on calm nights.
Streets are a harder case, because their trees are smaller, stand in little soil and are surrounded by hot masonry.
Yet streets are where people walk, queue and wait for buses.

Many towns adopted planting targets after the heat wave described by #cite(<verhoef2009heatwave>, form: "prose"), usually as a number of trees to be planted.
Such targets assume that every tree contributes equally wherever it stands.
Here we test that assumption by measuring how cooling changes with the canopy cover of a street.

= Methods

We selected 64 residential streets in Tessingham with similar building heights and with canopy cover ranging from 2% to 68%.
Cover was estimated from airborne laser scans taken in full leaf.
Lime, plane and maple made up four fifths of the 2,310 trees.

Each street had a fixed temperature logger, shielded and calibrated according to the protocol of #cite(<lindqvist2016sensors>, form: "prose").
On 21 cloudless afternoons in 2016 and 2017, we also pushed a cart carrying a globe thermometer and six radiometers along both pavements.
Walks took place between 13:00 and 16:00, and the order of streets was changed every day.

We related temperature to canopy cover with a mixed model that allowed for a curved response and controlled for street width, orientation and traffic.
All differences are given relative to streets with less than 10% cover.

= Results

Stepping from full sun into the shade of a mature tree lowered the mean radiant temperature by 17 °C on average.
Shaded asphalt was up to 21 °C cooler than sunlit asphalt a few metres away.
The density of the crown mattered more than the species, and trees younger than fifteen years cast too little shade to cover the pavement.

Air temperature responded to canopy cover in a nonlinear way (@cover).
Streets with less than 30% cover were barely cooler than bare ones.
Cooling then increased sharply, and streets with more than 40% canopy cover were 1.9 °C cooler in the afternoon.
The benefit was greatest in wide streets running from east to west, which receive little shade from buildings.

#figure(
  table(
    columns: 4,
    table.header[Canopy][Streets][Afternoon][Night],
    [under 10%], [17], [0.0], [0.0],
    [10–30%], [20], [−0.3], [0.0],
    [30–40%], [13], [−1.0], [+0.1],
    [over 40%], [14], [−1.9], [+0.3],
  ),
  caption: [Difference in air temperature (°C) from streets with almost no trees.],
) <cover>

After sunset the effect reversed.
Narrow streets under a closed canopy were 0.4 °C warmer at night than comparable streets without trees.
During a dry spell in August 2017, afternoon cooling of the air fell by about a third, although the reduction in radiant heat was unchanged.

= Discussion

Shade is the main way in which street trees protect pedestrians from heat.
A single large tree provides it locally, but the air cools appreciably only when neighbouring crowns begin to touch.
We suspect that below this threshold the cooled air is simply mixed away by warm air from sunlit pavement.

The slight warming at night is expected, because foliage hides the sky and traps outgoing radiation just as tall walls do @hallam1998canyon.
The loss of cooling in dry weather agrees with #cite(<sorensen2017drought>, form: "prose"), who showed that street trees close their stomata and nearly stop transpiring during drought.
Watering may therefore be needed to keep the full benefit in the hottest weeks.

Our study is observational, and leafy streets may differ from bare ones in ways that we did not record.
It also covers only broadleaved trees in one temperate town.

= Conclusion

Street trees greatly reduce afternoon heat stress, but their effect on air temperature depends on reaching roughly 40% canopy cover.
Cities should concentrate new planting along busy walking routes and protect the mature trees they already have.
Targets expressed as canopy cover per street would serve pedestrians better than targets expressed as numbers of trees.
