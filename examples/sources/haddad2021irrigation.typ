#import "template.typ": paper
#show: paper.with(
  title: "How Much Cooling Does a Litre Buy? Irrigating Urban Parks During Drought",
  authors: ("Samir Haddad", "Birte Sørensen"),
  affiliation: "Dryland Water Institute, Almerosa",
  journal: "Almerosa Papers in Urban Hydrology",
  year: 2021,
  doi: "10.5555/apuh.2021.031",
  style: "elsevier-harvard",
  keywords: ("irrigation", "evapotranspiration", "soil moisture", "parks"),
  abstract: [
    Parks cool their surroundings by evaporating water, yet watering is often banned when heat is most severe.
    We assigned 18 parks in Almerosa to full, reduced or no irrigation during two dry summers.
    Unwatered grass lost its daytime cooling effect within twelve days and became nearly as hot as pavement.
    Full irrigation lowered afternoon air temperature by 2.2 °C, while deficit irrigation achieved 82% of that cooling with half the water.
    The effect extended about 120 metres downwind.
    Modest watering with recycled water can preserve parks as refuges from heat without drawing on drinking supplies.
  ],
)

= Introduction

Green space is cool only while it has water to evaporate.
When the soil is moist, most of the sunlight absorbed by a lawn goes into evapotranspiration, and when it is dry the same energy heats the air @castellane2011climate.
Street trees cut their transpiration by more than half after three weeks without rain @sorensen2017drought.
In line with this, #cite(<okafor2018trees>, form: "prose") observed that the cooling of the air by tree canopy fell by a third during a dry spell.

Heat waves and droughts tend to arrive together, so cities face a conflict between saving water and staying cool.
The usual response is to ban the watering of parks altogether.
Reflective roofs need almost no water, but they cool the flats beneath them and leave the street unchanged @ferreira2019roofs.
We set out to measure how much outdoor cooling is gained from each litre of irrigation, and whether a reduced supply can keep most of the benefit.

= Methods

Almerosa is a semi-arid city that receives less than 30 millimetres of rain between June and September.
We chose 18 neighbourhood parks of one to three hectares, each consisting of lawn with scattered trees.
Six parks received full irrigation of six litres per square metre per day, six received deficit irrigation at half that rate, and six received none.
Treatments were assigned at random in 2019 and rotated in 2020.
All parks were watered before dawn with treated wastewater.

Probes recorded soil moisture at depths of 10 and 40 centimetres, and small weighing lysimeters measured evapotranspiration.
Following #cite(<lindqvist2016sensors>, form: "prose"), we measured air temperature with calibrated low-cost sensors on lamp posts, placed inside each park and along the streets leading away from it.
The sensors were housed in stacked-plate shields to limit radiation error @ito2014shields.
We express cooling relative to a built-up reference site 500 metres upwind.

= Results

Without irrigation, the upper soil dried to the wilting point in twelve days.
The grass then turned brown, and its midday surface temperature came within 3 °C of nearby pavement.
From that time on, unwatered parks were scarcely cooler in the afternoon than the streets around them.

Fully irrigated parks were 2.2 °C cooler than their reference sites in the afternoon (@water).
Deficit irrigation achieved 82% of this cooling with half the water.
Evapotranspiration levelled off once soil moisture exceeded about 20% by volume, and additional water mostly drained below the roots.

#figure(
  table(
    columns: 4,
    table.header[Irrigation][Litres/m²][Day (°C)][Night (°C)],
    [None], [0], [0.2], [0.9],
    [Deficit], [3], [1.8], [1.3],
    [Full], [6], [2.2], [1.4],
  ),
  caption: [Daily water use and mean cooling of the air inside the parks.],
) <water>

Cool air from irrigated parks could be detected about 120 metres downwind, but no more than 30 metres upwind.
Watering raised relative humidity by four percentage points, which offset roughly a tenth of the gain in thermal comfort.
Trees in unwatered parks shed a quarter of their leaves by late August, whereas those under deficit irrigation kept their crowns.

= Discussion

Irrigation shows sharply diminishing returns: the first three litres bought four times as much cooling as the next three.
A city with a fixed water budget should therefore water many parks lightly instead of a few parks generously.
Keeping trees in leaf is a second benefit, because shade governs the radiant heat that people feel @petrakis2012radiant.

The additional cooling at night was small, but it may still matter to those who live beside a park.
#cite(<raman2020sleep>, form: "prose") found that each degree of bedroom temperature above 24 °C costs 14 minutes of sleep, and bedrooms in Almerosa exceed that level for most of the summer.

Our results come from a dry climate in which evaporation is rapid.
In humid cities the cooling would be smaller and the added moisture less welcome.
We also observed a slight accumulation of salt from the recycled water, which will need to be monitored over a longer period.

= Conclusion

Parks stop cooling the city by day within two weeks of losing their water supply.
Deficit irrigation with recycled water keeps most of the cooling at half the usual consumption.
Drought plans should replace blanket watering bans with a small guaranteed allowance for parks in the hottest neighbourhoods.
